"""Other people's devices: phones on a network that is allowed from the page, and remote players through nginx."""

import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from scripts.platforms.namespace import check_cut_off, in_a_namespace
from tests.browsers import PHONE, chromium
from tests.live.operating import after, click, links
from tests.servers import Server, eventually

ADDRESS = "192.0.2.10"
# The two ways in which proxies name their target.
HEADERS = ("proxy_set_header Host $http_host;", "proxy_set_header X-Forwarded-For $remote_addr;")
NGINX = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
  access_log off; client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
    location / {{
      proxy_pass {target}; proxy_http_version 1.1; {header}
      proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;
    }}
  }}
}}"""


@contextmanager
def devices():
    """Gives a way to open a link on a device of its own."""
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        options = ["--host-resolver-rules=MAP show.example 127.0.0.1", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=chromium(), args=options)

        def visit(link, size=PHONE):
            page = browser.new_page(viewport={"width": size[0], "height": size[1]}, ignore_https_errors=True)
            page.set_default_timeout(60_000)
            page.goto(link)
            return page

        yield visit


def _answers(address, port):
    with closing(socket.socket()) as probe:
        return probe.connect_ex((address, port)) == 0


def _play_from(server, phone_of, count=6):
    for _ in range(count):
        state = server.play(lambda state: state["stage"] == "play")
        phone = phone_of[state["turn"]]
        after(phone, server, lambda: click(phone, state["legal"][0]))  # noqa: B023 - it is called at once
    return count


def _allow_phones(server, visit):
    server.begin("Ada", "Grace")
    watcher, desk = server.connect(), visit(links(server)["operator"]["url"], (1366, 768))
    desk.goto(f"{server.url}/screens")
    assert not _answers(ADDRESS, server.port)
    desk.get_by_role("button", name="Allow tablets and phones").click()
    expect(desk.locator("select[name=address]")).to_have_value(ADDRESS)
    phones = [visit(links(server)[f"seat{seat}"]["url"]) for seat in range(2)]
    for phone in phones:  # Plain HTTP has no wake lock, so each asks for its tap.
        assert ADDRESS in phone.url
        phone.get_by_role("button", name="keep this screen awake").click()
        expect(phone.locator("#awake")).to_be_hidden()
    moves = _play_from(server, phones)
    assert watcher.state(server.state()["seq"])  # It has been connected all along.

    server.kill()
    moves += _play_from(server.start(), phones, 2)  # They are still allowed.

    desk.get_by_role("button", name="Stop allowing").click()
    desk.get_by_role("button", name="Cut them off").click()
    expect(desk.get_by_text("Not allowed", exact=True)).to_be_visible()
    expect(phones[0].locator("#link-lost")).to_be_visible()
    assert not _answers(ADDRESS, server.port)
    return f"allowed with no restart, {moves} moves from phones through a kill of the server, and shut out again"


def phones(folder):
    return in_a_namespace("-m", __name__, folder)


def _through(server, public, visit):
    server.begin("Ada", "Grace", rehearsal=True)
    found = links(server)
    phones = [visit(found[f"seat{seat}"]["public_url"]) for seat in range(2)]
    judge = visit(found["judge"]["public_url"])
    moves = _play_from(server, phones)
    expect(judge.get_by_text(f"at {public.removeprefix('https://')}").first).to_be_visible()
    source = visit(found["screen"]["public_url"], (320, 180))
    source.wait_for_selector("canvas[data-rests=true]")
    operator = visit(f"{public}/signin?key={server.key()}")
    expect(operator.get_by_text("does not work at this address")).to_be_visible()
    assert operator.goto(f"{public}/screens").status == 403
    for page in (*phones, judge, source, operator):
        page.context.close()
    server.rule("abandon")
    return moves


def proxy(folder):
    certificate = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=show.example -keyout key.pem -out cert.pem"
    subprocess.run(certificate.split(), cwd=folder, capture_output=True, check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    public, moves = f"https://show.example:{port}", 0
    with closing(Server(folder / "data", "--public-url", public).start()) as server, devices() as visit:
        for header in HEADERS:
            (folder / "nginx.conf").write_text(NGINX.format(port=port, target=server.url, header=header))
            with subprocess.Popen(["nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf"]) as nginx:
                try:
                    eventually(lambda: _answers("127.0.0.1", port))
                    moves += _through(server, public, visit)
                finally:
                    nginx.terminate()
    return f"{moves} moves, a judge and a source over HTTPS, with the Host header kept and replaced; no operator"


if __name__ == "__main__":
    check_cut_off()
    subprocess.run(["ip", "address", "add", f"{ADDRESS}/24", "dev", "lo"], check=True)
    with closing(Server(Path(sys.argv[1]) / "data").start()) as started, devices() as visiting:
        print(_allow_phones(started, visiting))
