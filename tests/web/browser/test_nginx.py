"""The manual's lines for nginx, in a real one."""

import re
import shutil
import socket
import subprocess

import pytest

from ..client import eventually
from ..harness import ROOT
from .page import button, take_turn

NGINX = shutil.which("nginx")
TEMPORARY = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not NGINX, reason="there is no nginx")]


class Nginx:
    def __init__(self, site, folder):
        manual = (ROOT / "docs/web.md").read_text(encoding="utf-8")
        [lines] = re.findall("```nginx(.*?)```", manual, re.DOTALL)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.url = f"http://localhost:{port}"
        (folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid nginx.pid; events {{}}
            http {{
                access_log off; {" ".join(f"{name}_temp_path .;" for name in TEMPORARY)}
                server {{ listen 127.0.0.1:{port}; {lines.replace(":8000", f":{site.port}")} }}
            }}""")
        self.process = subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])


def test_a_game_is_played_through_it_on_localhost(site, visit, tmp_path, expect):
    nginx = Nginx(site, tmp_path)
    try:
        eventually((tmp_path / "nginx.pid").exists)  # which is written once it listens
        page = visit(nginx, "cassino")
        button(page, "Deal the cards").click()
        take_turn(page)
        expect(page.locator("#log li")).to_have_count(2)
    finally:
        nginx.process.kill()
        nginx.process.wait()
