"""Who the server takes a visitor for, behind each of the shipped files."""

import http.client
import json
import urllib.request

from nginx_rig import HOST, NginxTest, eventually

ONE, OTHER = "127.0.0.2", "127.0.0.3"
FORGED = {"X-Forwarded-For": OTHER, "X-Real-IP": OTHER, "Forwarded": f"for={OTHER};proto=https",
          "X-Forwarded-Proto": "https", "X-Forwarded-Host": "other.example"}
UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13",
           "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
           "Sec-WebSocket-Protocol": "tenwide.named, tenwide.refused"}


def verdict(site, headers, tls=True):
    return site.get("ws", headers=UPGRADE | headers, tls=tls).getheader("Sec-WebSocket-Protocol")


class AnyFile:
    shipped = ""

    def test_one_visitors_burst_refuses_no_other_whatever_they_claim(self):
        site = self.deploy(self.shipped, "[limits]\nhttp_requests_per_second = 1")
        statuses = [site.get("api/server", ONE, FORGED).status for _ in range(25)]
        self.assertEqual(statuses[:10], [200] * 10)
        self.assertIn(429, statuses)
        self.assertEqual([site.get("api/server", OTHER).status for _ in range(10)], [200] * 10)
        eventually(lambda: f"{ONE}: closed: too many requests" in site.log.read_text())

    def test_metrics_stay_private(self):
        site = self.deploy(self.shipped)
        claims = {"X-Forwarded-For": HOST, "X-Real-IP": HOST}
        for visitor, headers in [(HOST, {}), (ONE, {}), (ONE, claims)]:
            self.assertEqual(site.get("metrics", visitor, headers).status, 403)
        # Without nginx's own rule, the server refuses.
        site.nginx.kill()
        site.nginx.wait()
        site.shipped = site.shipped.replace("metrics {", "nothing {")
        site.start_nginx()
        self.assertIn(b"operator", site.get("metrics", HOST).body)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{HOST}:{site.port}/metrics") as answer:
            self.assertIn(b"tenwide_connections", answer.read())

    def test_a_ban_hits_the_true_address(self):
        site = self.deploy(self.shipped)
        site.operate("ban", "--address", ONE)
        eventually(lambda: site.get("api/top", ONE, FORGED).status == 403)
        self.assertEqual(site.get("api/top", OTHER, {"X-Forwarded-For": ONE}).status, 200)

    def test_the_terminal_plays_by_the_printed_link_and_hands_it_on(self):
        site = self.deploy(self.shipped)
        self.assertIn(site.printed_link, [site.link + "play", site.link])
        played = site.cli("play", "--name", "Ada", "--require-trusted", moves="drop\n" * 40)
        self.assertEqual(played.returncode, 0, played.stderr)
        self.assertEqual(json.loads(site.get("api/top").body)[0]["name"], "Ada")
        paired = site.cli("identity", "pair", "--name", "Ada", link=site.link.rstrip("/"))
        self.assertIn(f"\n{site.link}play#code=", paired.stdout)

    def test_only_the_servers_own_page_may_give_a_name(self):
        site = self.deploy(self.shipped, 'unencrypted_browsers = "nowhere"')
        self.assertEqual(verdict(site, {"Origin": f"https://{HOST}:{site.https_port}"}), "tenwide.named")
        self.assertEqual(verdict(site, FORGED | {"Origin": "https://other.example"}), "tenwide.refused")


class OwnHost(AnyFile, NginxTest):
    shipped = "own-host.conf"

    def test_plain_http_serves_only_certbot(self):
        site = self.deploy(self.shipped)
        challenge = site.folder / "html/.well-known/acme-challenge/token"
        challenge.parent.mkdir(parents=True)
        challenge.write_text("proof")
        self.assertEqual(site.get("/.well-known/acme-challenge/token", tls=False).body, b"proof")
        self.assertEqual(site.get("play", tls=False).getheader("Location"), f"https://{HOST}/play")
        redirected = site.cli("top", link=f"http://{HOST}:{site.http_port}/any/")
        self.assertIn(f"leads on to https://{HOST}/any/;", redirected.stderr)

    def test_a_name_outlasts_a_renewal_but_goes_to_no_impostor(self):
        site = self.deploy(self.shipped)
        self.assertEqual(site.cli("play", "--name", "Ada").returncode, 0)
        site.nginx.kill()
        site.nginx.wait()
        site.renew_certificate()
        site.start_nginx()
        trusted, site.certificate = site.certificate, site.folder / "none.pem"
        self.assertIn("has changed", site.cli("play", "--name", "Ada").stderr)
        site.certificate = trusted
        self.assertEqual(site.cli("play", "--name", "Ada").returncode, 0)


class SubPath(AnyFile, NginxTest):
    shipped = "sub-path.conf"

    def test_plain_http_gives_a_name_only_where_the_server_allows_it(self):
        site = self.deploy(self.shipped)
        plain = f"http://{HOST}:{site.http_port}/tenwide/play"
        self.assertEqual(site.cli("play", "--name", "Ada", link=plain).returncode, 0)
        self.assertIn("without TLS", site.cli("top", "--require-trusted", link=plain).stderr)

        site = self.deploy(self.shipped, 'unencrypted_browsers = "nowhere"')
        plain = f"http://{HOST}:{site.http_port}/tenwide/play"
        self.assertEqual(verdict(site, FORGED, tls=False), "tenwide.refused")
        self.assertIn("only over TLS", site.cli("play", "--name", "Ada", link=plain).stderr)
        self.assertFalse((site.folder / "player/tenwide/identities").exists())
        self.assertEqual(site.cli("top", link=plain).returncode, 0)

    def test_an_invitation_leads_into_a_private_server(self):
        site = self.deploy(self.shipped, "private = true")
        self.assertEqual(site.cli("top").returncode, 1)
        code, link = site.operate("invite").split()[:2]
        self.assertEqual(link, f"{site.link}play#code={code}")
        self.assertEqual(site.cli("play", "--name", "Ada", link=link, moves="drop\n" * 40).returncode, 0)
        self.assertIn("Ada", site.cli("top").stdout)

    def test_the_terminal_says_why_a_link_leads_nowhere(self):
        site = self.deploy(self.shipped)
        self.assertIn("answered 404", site.cli("top", link=site.link + "wrong/").stderr)
        site.server.kill()
        site.server.wait()
        self.assertIn("answered 502", site.cli("top").stderr)


class Stream(AnyFile, NginxTest):
    shipped = "stream.conf"

    def test_a_name_works_by_the_address_and_by_the_link(self):
        site = self.deploy(self.shipped)
        for link in [f"{HOST}:{site.https_port}", site.link]:
            played = site.cli("play", "--name", "Ada", link=link)
            self.assertEqual(played.returncode, 0, played.stderr)

    def test_a_visitors_own_proxy_line_is_refused(self):
        site = self.deploy(self.shipped)
        connection = http.client.HTTPConnection(HOST, site.https_port, source_address=(ONE, 0))
        self.addCleanup(connection.close)
        connection.send(f"PROXY TCP4 {OTHER} {HOST} 1 2\r\nGET / HTTP/1.0\r\n\r\n".encode())
        eventually(lambda: f"{ONE}: closed: this is a Tenwide server" in site.log.read_text())
