"""The Cython modules, compiled to one WebAssembly library that Pyodide can load."""

import os
import re
import shutil
import subprocess
import sysconfig
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import Cython
from Cython.Build.Dependencies import DependencyTree
from Cython.Compiler import Main, Options
from keeping import digest, kept
from places import CORE, ROOT

# The bots must make the same moves on every CPU, so nothing is fused.
_FLAGS = ["-fPIC", "-msimd128", "-ffp-contract=off", "-fwrapv", "-fvisibility=hidden", "-w"]
_DEFINES = ["-DNDEBUG", "-DCYTHON_WITHOUT_ASSERTIONS", "-DCYTHON_CLINE_IN_TRACEBACK=0", "-DCYTHON_COMPRESS_STRINGS=0"]
_FAST_LAYERS = {"bots", "eval", "search"}  # the others are built to be small

# Pyodide ships no headers. They are those of a 64-bit Python, but for these.
_SIZES = r"SIZEOF_(LONG|SIZE_T|PTHREAD_T|UINTPTR_T|VOID_P)|ALIGNOF_(LONG|SIZE_T)"
_ABSENT = r"HAVE_GCC_ASM_FOR_X64|HAVE_GCC_ASM_FOR_X87|PY_HAVE_PERF_TRAMPOLINE|WITH_PYMALLOC"


def sources() -> list[Path]:
    """A browser has neither AVX2 nor NumPy."""
    return [
        source
        for source in sorted(CORE.rglob("*.pyx"))
        if not source.stem.endswith("_avx2")
        and not re.search(r"^(import|from) numpy\b", source.read_text("utf-8"), re.MULTILINE)
    ]


def module_name(source: Path) -> str:
    return ".".join(source.relative_to(CORE.parent).with_suffix("").parts)


def library() -> Path:
    """One file has every module, since it links and loads faster than many."""
    headers = kept("include", digest(Path(__file__)), _write_python_headers)
    with ProcessPoolExecutor(os.process_cpu_count()) as pool:
        objects = list(pool.map(partial(_object, headers), sources()))
    exports = ",".join(f"_PyInit_{source.stem}" for source in sources())
    command: list[str | Path] = ["emcc", "-O1", "-sSIDE_MODULE=2", f"-sEXPORTED_FUNCTIONS={exports}", *objects, "-o"]
    return kept("core.wasm", digest(*objects), lambda path: subprocess.run([*command, path], check=True))


def _write_python_headers(folder: Path) -> None:
    shutil.copytree(sysconfig.get_path("include"), folder)
    config = (folder / "pyconfig.h").read_text("utf-8")
    config = re.sub(rf"(#define (?:{_SIZES})) 8\b", r"\1 4", config)
    config = re.sub(r"(#define ALIGNOF_MAX_ALIGN_T) \d+", r"\1 8", config)
    (folder / "pyconfig.h").write_text(re.sub(rf"#define ({_ABSENT}) .*", "", config), "utf-8")


def _directives() -> dict[str, object]:
    """Those of the native build, without its checks."""
    listed = re.findall(r'\bDIRECTIVES "([^"$]+)"', (ROOT / "CMakeLists.txt").read_text("utf-8"))
    if not listed:
        raise SystemExit("CMakeLists.txt no longer sets DIRECTIVES")
    return Options.parse_directive_list("".join(listed))


def _object(headers: Path, source: Path) -> Path:
    options = Main.CompilationOptions(
        Main.default_options, language_level=3, include_path=[str(CORE.parent)], compiler_directives=_directives()
    )
    tree = DependencyTree(Main.Context.from_options(options), quiet=True)
    inputs = sorted(Path(each).resolve() for each in tree.all_dependencies(str(source)))
    key = digest(Cython.__version__, repr(_directives()), module_name(source), *inputs)
    c_file = kept(f"{source.stem}.c", key, partial(_transpile, source, options))

    flags = ["-O3" if source.parent.name in _FAST_LAYERS else "-Oz", *_FLAGS, *_DEFINES]
    command: list[str | Path] = ["emcc", "-c", *flags, "-I", headers, "-I", CORE, c_file, "-o"]
    key = digest(*flags, c_file, headers / "pyconfig.h", *sorted(CORE.rglob("*.h")))
    return kept(f"{source.stem}.o", key, lambda path: subprocess.run([*command, path], check=True))


def _transpile(source: Path, options: Main.CompilationOptions, c_file: Path) -> None:
    Options.docstrings = False
    options.output_file = str(c_file)
    if Main.compile_single(str(source), options, module_name(source)).num_errors:
        raise SystemExit(f"Cython could not compile {source}")
