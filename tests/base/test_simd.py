"""Each target of the vector operations against the plain loops. `.ci/cross` does the same for other machines."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ddz_core.base.cpu import has_avx2

SOURCE = Path(__file__).with_name("simd_digests.c")
CORE = Path(__file__).parents[2] / "src" / "ddz_core"


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("cc"), reason="needs cc")
def test_every_target_gives_the_same_bits(tmp_path):
    def digests(*flags):
        subprocess.run(["cc", "-O1", "-I", CORE, *flags, SOURCE, "-o", tmp_path / "digests"], check=True)
        return subprocess.check_output([tmp_path / "digests"], text=True).splitlines()

    wanted = digests("-DDDZ_SCALAR")
    assert len({line.split()[-1] for line in wanted}) == 18
    assert digests() == wanted
    if has_avx2():
        assert digests("-mavx2", "-mbmi2") == wanted


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc/cpuinfo")
def test_the_check_of_the_cpu_agrees_with_the_system():
    if platform.machine() == "x86_64":
        assert has_avx2() == ({"avx2", "bmi1", "bmi2", "popcnt"} <= set(Path("/proc/cpuinfo").read_text().split()))
    else:
        assert not has_avx2()
