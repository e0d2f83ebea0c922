"""Each runs in a process of its own, which has not imported `openai` yet."""

import subprocess
import sys

START = "import sys; from distilld.llm import light_import\n"


def run(code):
    return subprocess.run([sys.executable, "-c", START + code], capture_output=True, text=True, check=True).stdout


def test_the_catalogue_of_types_is_loaded_only_when_it_is_used():
    before, after = run(
        "light_import.import_openai(); import openai\n"
        "print(len(sys.modules))\n"
        "openai.AsyncOpenAI(api_key='none').responses, openai.types.Batch, openai.types.responses.Response\n"
        "print(len(sys.modules))"
    ).split()
    assert int(after) - int(before) > 400


def test_a_release_that_is_laid_out_otherwise_is_imported_whole():
    code = "light_import._CATALOGUES += ('openai.gone',); light_import.import_openai()\n"
    assert run(code + "print('openai.types.batch' in sys.modules)") == "True\n"
