"""Start the table: `python -m examples.web --help`."""

# Worker processes run this file too, under another name, and have no use for the web server.
if __name__ == "__main__":
    from .server import main

    main()
