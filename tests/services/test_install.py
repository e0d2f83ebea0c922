"""`install`, `uninstall` and `doctor`."""

import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from distilld.services import managers as service

ROOT = Path(__file__).parents[2]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="systemd runs only on Linux")


@pytest.fixture
def manager(machine):
    """Stands in for the service manager, which tests must not reach, and records what it was asked."""
    for name in ("systemctl", "launchctl"):
        machine.write(machine.folder / "bin" / name, f'#!/bin/sh\necho "$@" >> "{machine.folder}/asked"\n').chmod(0o755)
    machine.env["PATH"] = f"{machine.folder}/bin:{machine.env['PATH']}"
    return machine.folder / "asked"


@pytest.mark.parametrize(
    "original",
    [
        b"# Mine\n- id: a\n  config:\n    key: !!js process.env.X  # kept\n# Last\n",
        b"- id: a\r\n  disabled: true\r\n",
        b"  - id: a\n",
        b"[{id: a}]\n",
        b"[]\n",
    ],
)
def test_the_users_rows_comments_and_tags_survive_install_and_uninstall(machine, original):
    patch = machine.write(machine.dsh / "cordis.patch.yml", original)
    machine.run("install", "--no-service")
    once = patch.read_bytes()
    machine.run("install", "--no-service")
    assert patch.read_bytes() == once and once.count(b"bridge.mjs") == 1
    machine.run("uninstall")
    assert patch.read_bytes() == original


def test_a_patch_file_that_is_not_a_list_is_left_alone(machine):
    patch = machine.write(machine.dsh / "cordis.patch.yml", "key: value\n")
    assert "not a YAML list" in machine.run("install", "--no-service", code=1).stderr
    assert patch.read_text() == "key: value\n"


@on_linux
def test_the_unit_is_valid_carries_the_home_and_holds_no_key(machine, manager):
    machine.env["DSH_HOME"] = str(machine.home / "my 100% dsh")
    before = sorted(machine.folder.rglob("*"))
    assert "+Type=notify" in machine.run("install", "--dry-run").stdout and sorted(machine.folder.rglob("*")) == before
    warning = machine.run("install").stderr
    assert "service will not see it" in warning and "my 100% dsh/.env" in warning
    unit = machine.home / ".config/systemd/user/distilld.service"
    assert "my 100%% dsh" in unit.read_text() and "key-for-loopback" not in unit.read_text()
    assert "enable --now distilld.service" in manager.read_text()
    if shutil.which("systemd-analyze"):
        verdict = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
        assert verdict.returncode == 0 and "distilld" not in verdict.stderr
    machine.run("uninstall", env={"DSH_HOME": str(machine.dsh)})
    assert unit.exists()
    machine.run("uninstall")
    assert not unit.exists() and "disable --now" in manager.read_text()


@on_linux
def test_a_unit_edited_by_hand_is_still_recognised_and_doctor_names_the_key_it_lacks(machine, manager):
    machine.run("install")
    unit = machine.home / ".config/systemd/user/distilld.service"
    unit.write_text(unit.read_text().replace(f'"DSH_HOME={machine.dsh}"', f"TZ=UTC DSH_HOME={machine.dsh}"))
    assert "service will not see it" in machine.run("doctor", code=1).stdout
    machine.write(machine.dsh / ".env", "DEEPSEEK_API_KEY=key-for-loopback\n")
    assert "service will not see it" not in machine.run("doctor", code=1).stdout
    machine.run("uninstall")
    assert not unit.exists()


def test_a_credential_in_a_url_is_not_written_to_the_service(machine, manager):
    url = machine.provider.url.replace("//", "//me:hunter22@")
    assert "credential" in machine.run("install", env={"DEEPSEEK_BASE_URL": url}, code=1).stderr
    assert b"hunter22" not in machine.kept_bytes()


def test_on_macos_it_is_a_launchd_agent(machine, manager):
    as_macos = (
        sys.executable,
        "-c",
        "import sys, distilld.fronts.cli, distilld.services.install\n"
        "sys.platform = 'darwin'; distilld.fronts.cli.main()",
    )
    machine.run("install", command=as_macos)
    file = machine.home / "Library/LaunchAgents/dev.distilld.daemon.plist"
    agent = plistlib.loads(file.read_bytes())
    assert agent["EnvironmentVariables"]["DSH_HOME"] == str(machine.dsh) and "bootstrap" in manager.read_text()
    machine.stop(machine.daemon(command=agent["ProgramArguments"]))
    machine.run("uninstall", command=as_macos)
    assert not file.exists()


def test_the_example_services_are_what_install_writes():
    unit = service.systemd_unit(["/usr/local/bin/distilld"], {})
    agent = service.launchd_agent(["/usr/local/bin/distilld"], {}, Path("/usr/local/var/log/distilld.log"))
    assert (ROOT / "systemd/distilld.service").read_text() == unit
    assert (ROOT / "launchd/dev.distilld.daemon.plist").read_text() == agent


def test_doctor_names_each_fault_with_its_fix_and_passes_once_they_are_mended(machine):
    def faults():
        return {finding["check"]: finding["fix"] for finding in machine.json("doctor", code=None) if not finding["ok"]}

    bad = machine.write(machine.dsh / "memory/bad.md", b"\xff\xfe\xfd")
    assert faults().keys() == {"bridge", "service", "store"} and "distilld install" in faults()["bridge"]
    machine.run("doctor", code=1)
    bad.unlink()
    machine.run("install", "--no-service")
    machine.daemon()
    machine.run("doctor")
