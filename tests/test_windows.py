"""What Windows users meet first, from installing to recall. All but the service also runs on other systems."""

import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from testbed.machine import WINDOWS, wait_for

pytestmark = pytest.mark.windows
on_windows = pytest.mark.skipif(not WINDOWS, reason="it needs Windows's registry, paths or pythonw")


def daemon_pid(machine):
    return machine.json("status")["daemon"].get("pid")


def logon_command(machine):
    import winreg

    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, r"Software\Microsoft\Windows\CurrentVersion\Run") as key:
        commands = [winreg.EnumValue(key, index)[1] for index in range(winreg.QueryInfoKey(key)[1])]
    return next((command for command in commands if str(machine.dsh) in command), None)


@pytest.fixture
def installed(machine):
    machine.write(machine.dsh / ".env", "DEEPSEEK_API_KEY=key-for-loopback\n")
    machine.run("install")
    yield machine
    machine.run("uninstall")


def test_a_turn_of_the_real_dsh_is_distilled_and_then_recalled(machine, provider):
    project = machine.new_project("My 项目")
    machine.run("install", "--no-service")
    machine.daemon()
    with machine.harness(project) as dsh:
        dsh.run("FACT 端口 = Staging listens on 8443.", session_id="first")
        wait_for(lambda: machine.events("distilled"))
        dsh.run("Which port does staging listen on?", session_id="second")
    assert "Staging listens on 8443." in json.dumps(provider.agent_requests[-1].body["messages"])
    assert machine.bodies() == {}


@on_windows
def test_the_service_starts_at_logon_returns_after_a_crash_and_is_stopped_by_uninstall(installed):
    machine = installed
    first = wait_for(lambda: daemon_pid(machine))
    machine.run("doctor")
    psutil.Process(first).kill()
    machine.log().turn("FACT Queue = RabbitMQ.")
    wait_for(machine.bodies)
    assert daemon_pid(machine) != first

    at_logon = logon_command(machine)
    assert "pythonw.exe" in at_logon
    machine.run("uninstall")
    assert daemon_pid(machine) is None
    assert logon_command(machine) is None
    assert '"stopped"' in (machine.state / "daemon.log").read_text("utf-8").splitlines()[-1]

    supervisor = subprocess.Popen(at_logon, env=machine.env)
    wait_for(lambda: daemon_pid(machine))
    (machine.state / "stop").touch()
    assert supervisor.wait(30) == 0


def test_the_supervisor_gives_the_daemon_its_variables_and_runs_once_for_a_home(machine):
    machine.write(machine.state / "service.json", '{"DISTILLD_MODEL": "builtin"}')
    command = (sys.executable, "-m", "distilld.supervisor", machine.dsh)
    supervisor = machine.start(command=command)
    wait_for(lambda: daemon_pid(machine))
    machine.run(command=command)
    machine.log().turn("From now on, always run the linter first.")
    assert list(wait_for(machine.bodies).values()) == ["From now on, always run the linter first."]
    (machine.state / "stop").touch()
    assert supervisor.wait(30) == 0


def test_an_ignored_folder_covers_its_subfolders_however_it_is_spelled(machine, provider):
    spelled = str(machine.project).upper().replace("\\", "/") if WINDOWS else f"{machine.project}/../shop/"
    machine.configure(ignored_projects=[spelled])
    (machine.project / "src").mkdir()
    machine.log(machine.project / "src").turn("FACT Queue = RabbitMQ.")
    machine.run("--replay")
    assert provider.requests == []


def test_a_save_succeeds_while_other_programs_hold_the_derived_files_open(machine):
    folder = Path(machine.json("save", "Port", "8080")["file"]).parent
    with open(folder / "MEMORY.md", "rb"), open(folder / "_index.json", "rb"), open(machine.state / "events.jsonl"):
        machine.run("save", "Queue", "RabbitMQ")
    assert machine.bodies().keys() == {"port", "queue"}
    assert "RabbitMQ" in (folder / "MEMORY.md").read_text("utf-8")


def test_a_stored_path_is_relative_with_forward_slashes(machine):
    assert machine.json("save", "Lint", "make", "--path", machine.project / "web" / "ui")["path"] == "web/ui"
    assert machine.json("save", "Test", "make", "--path", "web\\api")["path"] == "web/api"
    assert "not a subdirectory" in machine.run("save", "Far", "make", "--path", "D:\\elsewhere", code=1).stderr


@pytest.mark.parametrize("title", ["con", "NUL", "COM1", "lpt9"])
def test_no_file_is_named_as_a_device(machine, title):
    assert Path(machine.json("save", title, "Text.")["file"]).stem != title.lower()


def test_piped_text_is_utf8_and_arguments_stay_as_typed(machine):
    machine.write(machine.project / "a.py", "")
    machine.run("save", "~", "*.py")
    machine.run("save", "缓存", input="先清理 %TEMP% ✅")
    assert {(entry["title"], entry["body"]) for entry in machine.json("list")} == {
        ("~", "*.py"),
        ("缓存", "先清理 %TEMP% ✅"),
    }
    assert "先清理 %TEMP% ✅" in machine.run("show", "缓存").stdout
    assert "部署" in machine.run("show", "部署", code=1).stderr


def test_without_standard_streams_output_goes_to_the_log(machine):
    as_pythonw = "import sys, distilld.fronts.cli as cli; sys.stdout = sys.stderr = None; cli.main()"
    machine.run("save", "端口", "8080", command=(sys.executable, "-c", as_pythonw))
    assert "Saved" in (machine.state / "daemon.log").read_text("utf-8")


def test_edit_runs_an_editor_that_has_arguments(machine):
    editor = machine.write(
        machine.home / "my editor.py",
        "import pathlib, sys\nfile = pathlib.Path(sys.argv[1])\n"
        "file.write_bytes(file.read_bytes().replace(b'8080.', b'9090.'))",
    )
    machine.run("save", "Port", "8080.")
    machine.run("edit", "port", env={"EDITOR": f'"{sys.executable}" "{editor}"'})
    assert machine.bodies() == {"port": "9090."}


@on_windows
def test_the_temporary_folder_and_a_drives_root_are_no_projects(machine):
    for folder in (machine.env["TEMP"], machine.home.anchor):
        assert machine.json("save", "Port", "8080", cwd=folder)["project"] is None


@on_windows
def test_one_folder_in_another_letter_case_is_one_project(machine):
    machine.log(str(machine.project).upper()).turn("FACT Queue = RabbitMQ.")
    machine.run("--replay")
    assert machine.bodies() == {"queue": "RabbitMQ."}
