"""The headless Chromium that the tests of the page and of the browser game share."""

import atexit
import functools
import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service


def on_path(*names):
    for name in names:
        if found := shutil.which(name):
            return found
    raise RuntimeError(f"{names[0]} is not on PATH")


@functools.cache
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = on_path("chromium", "chromium-browser")
    for flag in ["headless", "use-angle=swiftshader", "enable-unsafe-swiftshader", "disable-gpu-compositing",
                 "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update",
                 "disable-sync", "disable-dev-shm-usage", "no-proxy-server", "mute-audio", "accept-lang=en",
                 "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]:
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    options.ignore_local_proxy_environment_variables()
    driver = webdriver.Chrome(service=Service(on_path("chromedriver")), options=options)
    atexit.register(driver.quit)
    return driver
