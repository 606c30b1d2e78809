from support import fresh_python

HEAVY = "print(*(name for name in ('click', 'numpy', 'rich') if name in sys.modules))"


def test_the_library_loads_nothing_heavy():
    calls = "ddz.legal_moves('3 3 10'); ddz.all_plays('loose'); ddz.fewest_plays('334')"
    assert fresh_python(f"import sys, ddz; {calls}; {HEAVY}").split() == []


def test_batch_loads_on_first_use():
    assert fresh_python(f"import sys, ddz; print(ddz.batch.pass_id('house')); {HEAVY}").split() == ["6737", "numpy"]


def test_the_command_line_loads_only_its_parser():
    assert fresh_python(f"import sys, ddz.cli.app; {HEAVY}").split() == ["click"]


def test_the_version_is_that_of_the_command(cli):
    assert cli("--version").out.split() == ["ddz", fresh_python("import ddz; print(ddz.__version__)").strip()]
