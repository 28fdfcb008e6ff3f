"""The files of deploy/nginx in a real nginx, with only their names, paths and ports changed."""

import contextlib
import http.client
import os
import pathlib
import re
import socket
import ssl
import subprocess
import tempfile
import time
import unittest

from game_rig import BIN, PATIENCE

SHIPPED = pathlib.Path(__file__).resolve().parents[2] / "deploy/nginx"
NGINX_ROOT = pathlib.Path(os.environ["TENWIDE_NGINX_ROOT"])
HOST = "127.0.0.1"
NGINX_CONF = """
load_module "%s/usr/lib/nginx/modules/ngx_stream_module.so";
daemon off;
master_process off;
pid nginx.pid;
error_log stderr crit;
events {}
http {
    access_log off;
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; scgi_temp_path tmp;
    uwsgi_temp_path tmp;
    %s
}
%s
"""
# The operator's own site, with a rule of a common kind that must not catch the game's files.
SITE = r"""server {
    listen 80;
    listen 443 ssl;
    ssl_certificate fullchain.pem;
    ssl_certificate_key privkey.pem;
    location ~ \.(js|css)$ { return 404; }
    include shipped.conf;
}"""


def reserve_port(stack):
    """While it is held, the system gives the port to nobody who asks for any, and nginx can still bind it."""
    held = stack.enter_context(socket.socket())
    held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    held.bind((HOST, 0))
    return held.getsockname()[1]


def eventually(observe):
    deadline = time.monotonic() + PATIENCE
    while not (seen := observe()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)
    return seen


class Deployment(contextlib.ExitStack):
    """A server behind nginx. The server's settings are those in the shipped file's comment, and `more`."""

    def __init__(self, shipped, more=""):
        super().__init__()
        self.shipped = (SHIPPED / shipped).read_text()
        self.stream = shipped == "stream.conf"
        self.path = "/tenwide/" if shipped == "sub-path.conf" else "/"
        self.folder = pathlib.Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.http_port, self.https_port = reserve_port(self), reserve_port(self)
        self.link = f"https://{HOST}:{self.https_port}{self.path}"
        self.certificate = self.folder / "fullchain.pem"
        self.config = self.folder / "tenwide.toml"
        self.log = self.folder / "log"
        self.more = more

    def start(self):
        self.renew_certificate()
        self.start_server()
        self.start_nginx()

    def renew_certificate(self):
        subprocess.run(
            ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
             "-days", "90", "-subj", "/CN=test", "-addext", f"subjectAltName=IP:{HOST}", "-out",
             self.certificate, "-keyout", self.folder / "privkey.pem"], check=True, capture_output=True)

    def spawn(self, *command, **options):
        process = self.enter_context(subprocess.Popen(command, text=True, **options))
        self.callback(process.kill)
        return process

    def start_server(self):
        settings = "\n".join(re.findall(r"^#   (.*)", self.shipped, re.MULTILINE))
        settings = re.sub(r"https://[^/]+", f"https://{HOST}:{self.https_port}", settings)
        tls = '[tls]\ncertificate = "fullchain.pem"\nkey = "privkey.pem"' if self.stream else ""
        self.config.write_text(f'data = "data"\n{settings}\n{self.more}\n{tls}\n')
        self.server = self.spawn(BIN / "tenwide-server", "--config", self.config, "--listen", f"{HOST}:0",
                                 stdout=subprocess.PIPE, stderr=self.enter_context(self.log.open("w")))
        self.port = int(self.server.stdout.readline().rsplit(":", 1)[1])
        self.printed_link = next(line for line in self.server.stdout if line.startswith("link")).split()[-1]

    def localised(self, text):
        text = re.sub(r"listen \[::\].*", "", text)
        text = re.sub(r"127\.0\.0\.1:1002[01];", f"{HOST}:{self.port};", text)
        text = text.replace("127.0.0.1:10020/", f"{HOST}:{self.port}/")
        text = re.sub(r"listen 80\b", f"listen {HOST}:{self.http_port}", text)
        text = re.sub(r"listen (443|10020)\b", f"listen {HOST}:{self.https_port}", text)
        text = text.replace("/etc/letsencrypt/live/games.example.org/", "")
        return text.replace("/var/www/html", "html")

    def start_nginx(self):
        include = "include shipped.conf;"
        parts = ("", include) if self.stream else (include if self.path == "/" else SITE, "")
        (self.folder / "shipped.conf").write_text(self.localised(self.shipped))
        (self.folder / "nginx.conf").write_text(self.localised(NGINX_CONF % (NGINX_ROOT, *parts)))
        (self.folder / "nginx.pid").unlink(missing_ok=True)
        self.nginx = self.spawn(NGINX_ROOT / "usr/sbin/nginx", "-p", self.folder, "-c", "nginx.conf")
        eventually(lambda: (self.folder / "nginx.pid").exists() or self.nginx.poll() is not None)
        assert self.nginx.poll() is None, "nginx did not start"

    def connect(self, visitor, tls=True):
        options = {"source_address": (visitor, 0), "timeout": PATIENCE}
        if not tls:
            return http.client.HTTPConnection(HOST, self.http_port, **options)
        context = ssl.create_default_context(cafile=self.certificate)
        return http.client.HTTPSConnection(HOST, self.https_port, context=context, **options)

    def get(self, route, visitor="127.0.0.2", headers=None, tls=True):
        """A route that starts with a slash is outside the server's path."""
        with contextlib.closing(self.connect(visitor, tls)) as connection:
            connection.request("GET", route if route.startswith("/") else self.path + route,
                               headers=headers or {})
            answer = connection.getresponse()
            answer.body = answer.read()
            return answer

    def operate(self, *arguments):
        return subprocess.run([BIN / "tenwide-server", "--config", self.config, *arguments], check=True,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True).stdout

    def cli_environment(self):
        """A player whose system trusts the present certificate."""
        return os.environ | {"XDG_CONFIG_HOME": str(self.folder / "player"),
                             "SSL_CERT_FILE": str(self.certificate)}

    def cli(self, *arguments, link=None, moves=""):
        return subprocess.run([BIN / "tenwide-cli", *arguments, "--connect", link or self.printed_link],
                              env=self.cli_environment(), input=moves, capture_output=True, text=True,
                              timeout=PATIENCE)


class NginxTest(unittest.TestCase):
    def deploy(self, shipped, more=""):
        site = self.enterContext(Deployment(shipped, more))
        site.start()
        return site
