"""From one state or view to another."""
