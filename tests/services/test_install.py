"""`install`, `uninstall` and `doctor`."""

import plistlib
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from distilld.services.managers import launchd, systemd
from testbed.provider import Status

ROOT = Path(__file__).parents[2]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="systemd runs only on Linux")


@pytest.fixture
def manager(machine):
    """Stands in for the service manager, which tests must not reach, and records what it was asked."""
    machine.write(machine.folder / "bin/loginctl", "#!/bin/sh\necho Linger=no\n").chmod(0o755)
    for name in ("systemctl", "launchctl"):
        machine.write(machine.folder / "bin" / name, f'#!/bin/sh\necho "$@" >> "{machine.folder}/asked"\n').chmod(0o755)
    machine.env["PATH"] = f"{machine.folder}/bin:{machine.env['PATH']}"
    return machine.folder / "asked"


@pytest.mark.windows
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
    assert patch.read_bytes() == once
    assert once.count(b"bridge.mjs") == 1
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
    assert "+Type=notify" in machine.run("install", "--dry-run").stdout
    assert sorted(machine.folder.rglob("*")) == before
    machine.run("install")
    unit = machine.home / ".config/systemd/user/distilld.service"
    assert "my 100%% dsh" in unit.read_text()
    assert "key-for-loopback" not in unit.read_text()
    assert "enable --now distilld.service" in manager.read_text()
    if shutil.which("systemd-analyze"):
        verdict = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
        assert verdict.returncode == 0
        assert "distilld" not in verdict.stderr
    machine.run("uninstall", env={"DSH_HOME": str(machine.dsh)})
    assert unit.exists()
    machine.run("uninstall")
    assert not unit.exists()
    assert "disable --now" in manager.read_text()


@on_linux
def test_a_unit_edited_by_hand_is_still_recognised_and_doctor_names_the_key_it_lacks(machine, manager):
    machine.run("install")
    unit = machine.home / ".config/systemd/user/distilld.service"
    unit.write_text(unit.read_text().replace(f'"DSH_HOME={machine.dsh}"', f"TZ=UTC DSH_HOME={machine.dsh}"))
    machine.configure(base_url=machine.provider.url, model="m")
    assert "service will not see it" in machine.run("doctor", env={"DISTILLD_API_KEY": "mine"}, code=1).stdout
    assert "service will not see it" not in machine.run("doctor", code=1).stdout
    machine.run("uninstall")
    assert not unit.exists()


def test_a_credential_in_a_url_is_not_written_to_the_service(machine, manager):
    url = machine.provider.url.replace("//", "//me:hunter22@")
    assert "credential" in machine.run("install", env={"DEEPSEEK_BASE_URL": url}, code=1).stderr
    assert b"hunter22" not in machine.kept_bytes()


@on_linux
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
    assert agent["EnvironmentVariables"]["DSH_HOME"] == str(machine.dsh)
    assert "bootstrap" in manager.read_text()
    machine.stop(machine.daemon(command=agent["ProgramArguments"]))
    machine.run("uninstall", command=as_macos)
    assert not file.exists()


def test_the_example_services_are_what_install_writes():
    unit = systemd.unit_text(["/usr/local/bin/distilld"], {})
    agent = launchd.agent_text(launchd.LABEL, ["/usr/local/bin/distilld"], {}, Path("/usr/local/var/log/distilld.log"))
    assert (ROOT / "systemd/distilld.service").read_text() == unit
    assert (ROOT / "launchd/dev.distilld.daemon.plist").read_text() == agent


@pytest.mark.windows
def test_doctor_names_each_fault_with_its_fix_and_passes_once_they_are_mended(machine):
    def faults():
        return {finding["check"]: finding["fix"] for finding in machine.json("doctor", code=None) if not finding["ok"]}

    bad = machine.write(machine.dsh / "memory/bad.md", b"\xff\xfe\xfd")
    assert faults().keys() == {"bridge", "service", "store"}
    assert "distilld install" in faults()["bridge"]
    machine.run("doctor", code=1)
    bad.unlink()
    machine.run("install", "--no-service")
    assert faults() == {"service": "run `distilld`, and keep it running"}
    machine.daemon()
    machine.run("doctor")


@on_linux
def test_doctor_says_when_the_service_will_stop_at_logout(machine, manager):
    machine.run("install")
    assert "loginctl enable-linger" in machine.run("doctor", code=1).stdout
    machine.write(machine.folder / "bin/loginctl", "#!/bin/sh\necho Linger=yes\n")
    assert "linger" not in machine.run("doctor", code=1).stdout


def test_install_says_how_turns_will_be_distilled_and_doctor_can_try_it(machine, provider):
    def call():
        (finding,) = (found for found in machine.json("doctor", "--call", code=1) if found["check"] == "call")
        return finding

    assert provider.url in machine.run("install", "--no-service").stdout
    machine.run("doctor", code=1)
    assert provider.requests == []
    assert call()["ok"]
    assert len(provider.requests) == 1
    machine.configure(base_url=provider.url, model="m")
    provider.answer = lambda _: Status(401, "bad key")
    assert "bad key" in call()["detail"]


def desktop_home(machine):
    application_data = {"win32": "AppData/Roaming", "darwin": "Library/Application Support"}.get(
        sys.platform, ".config"
    )
    home = machine.home / application_data / "dsh-desktop/harness"
    (home / "sessions").mkdir(parents=True)
    return home


@pytest.mark.windows
def test_the_desktop_apps_home_is_served_when_it_is_the_only_one_and_stays_so(machine):
    desktop = desktop_home(machine)
    del machine.env["DSH_HOME"]
    machine.run("install", "--no-service")
    assert (desktop / "cordis.patch.yml").exists()
    (machine.dsh / "sessions").mkdir(parents=True)
    assert Path(machine.json("save", "Port", "8080")["file"]).is_relative_to(desktop)
    assert "The dsh command keeps" in machine.run("doctor", code=1).stdout


@on_linux
def test_with_two_homes_install_gives_the_command_for_the_other_and_each_has_a_service(machine, manager):
    desktop = desktop_home(machine)
    units = machine.home / ".config/systemd/user"
    advice = machine.run("install").stdout.splitlines()[-1]
    assert advice in machine.run("doctor", code=1).stdout
    told = machine.run(*shlex.split(advice.partition("run: distilld ")[2])).stdout
    assert f"add --home {desktop} to each distilld command" in told
    assert (desktop / "distilld/bridge.mjs").exists()
    assert len(list(units.iterdir())) == 2
    assert f"for its memories, run: distilld --home {desktop} list" in machine.run("doctor", code=1).stdout
    machine.run("uninstall")
    (left,) = units.iterdir()
    assert str(desktop) in left.read_text()
    machine.run("--home", desktop, "install")
    assert list(units.iterdir()) == [left]


def test_a_turn_that_only_waits_for_dsh_to_start_is_no_fault(machine):
    machine.run("install", "--no-service")
    machine.daemon()
    machine.log(provider="deepseek-account").turn("FACT Queue = RabbitMQ.")
    assert [turn["state"] for turn in machine.settle(1)] == ["waiting"]
    assert "1 turn waiting" in machine.run("doctor").stdout
