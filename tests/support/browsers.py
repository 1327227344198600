"""A real browser: Chromium where it is on PATH with its driver, else conda-forge's Firefox, fetched on first use."""

import asyncio
import os
import shutil
import sys

from filelock import FileLock
from selenium import webdriver

from entailgraph.graph.cache import cache_folder

# Firefox's package counts on a desktop's libraries, which a server lacks.
_DESKTOP = ["gtk3", "alsa-lib", "dbus", "xorg-libxtst", "fonts-conda-forge"]


def open_browser(dark=False):
    """It resolves no host name, so a page that wanted the internet would fail here too."""
    chromium, driver = shutil.which("chromium") or shutil.which("chromium-browser"), shutil.which("chromedriver")
    return _chromium(chromium, driver, dark) if chromium and driver else _firefox(dark)


def _chromium(program, driver, dark):
    options = webdriver.ChromeOptions()
    options.binary_location = program
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    flags += " disable-sync disable-dev-shm-usage no-proxy-server"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " no-sandbox"  # or it refuses to start
    for flag in [*flags.split(), "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]:
        options.add_argument(f"--{flag}")
    options.add_argument(f"--blink-settings=preferredColorScheme={int(not dark)}")
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def _firefox(dark):
    folder = cache_folder() / "test-firefox"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (folder / "complete").exists():
            asyncio.run(_fetch(folder))
            (folder / "complete").touch()
    programs = os.pathsep.join(str(folder / place) for place in ("bin/FirefoxApp", "bin", "Library/bin"))
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox", path=programs)
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    options.set_preference("layout.css.prefers-color-scheme.content-override", int(not dark))
    environment = os.environ | {"LD_LIBRARY_PATH": str(folder / "lib")}
    service = webdriver.FirefoxService(shutil.which("geckodriver", path=programs), env=environment)
    return webdriver.Firefox(options, service)


async def _fetch(folder):
    import rattler

    wanted = ["firefox", "geckodriver", *(_DESKTOP if sys.platform == "linux" else ())]
    records = await rattler.solve(["conda-forge"], wanted, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, folder, show_progress=False)
