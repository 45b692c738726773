"""Forks one run of a Python program for each request. exec/server.rs describes the requests.

Starting an interpreter takes ten times as long as a small case. A run that fails here is repeated
in a new process. So it is safe to report a failure by mistake, but never a pass.
"""

import atexit
import gc
import os
import resource
import struct
import sys
from opcode import opmap
from types import CodeType, ModuleType

READY = struct.pack("=4q", 0x5741524D, 0, 0, 0)
DEPENDS_ON_SERVER, IS_DIRTY = 1, 2
HEADER = struct.Struct("=3i")
# The server may import these in advance. That has no effect that a program could notice.
PRELOADED = {
    "abc", "argparse", "array", "bisect", "cmath", "collections", "contextlib", "copy",
    "dataclasses", "datetime", "decimal", "enum", "fractions", "functools", "hashlib", "heapq",
    "itertools", "json", "math", "numbers", "operator", "pathlib", "pprint", "queue", "random", "re",
    "statistics", "string", "textwrap", "threading", "traceback", "typing",
}  # fmt: skip
# With these names, the output may depend on the hash seed. `keys() & items()` gives a set too.
HASHING = {"set", "frozenset", "hash", "__hash__", "id", "keys", "items", "eval", "exec"}
# With these names, a program may create an object that writes output when it is destroyed.
FINALIZING = {"__del__", "open", "fdopen", "io", "codecs", "weakref", "eval", "exec"}


def names_in(code: CodeType) -> "set[str]":
    """The names that a program uses. A set in braces counts as the name `set`."""
    names = set(code.co_names)
    if opmap["BUILD_SET"] in code.co_code[::2]:
        names.add("set")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= names_in(constant)
        elif isinstance(constant, frozenset):
            names.add("set")
    return names


def modules_in(folder: str) -> "set[str]":
    try:
        return {name.partition(".")[0] for name in os.listdir(folder)}
    except OSError:  # The sandbox does not allow listing the folder.
        return set()


def run(code: CodeType) -> None:
    try:
        exec(code, sys.modules["__main__"].__dict__)
    except SystemExit as stop:
        if stop.code is not None and not (isinstance(stop.code, int) and stop.code == 0):
            raise


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        if stream is not None and not stream.closed:
            stream.flush()


def finish(may_finalize: bool) -> None:
    """Does what the interpreter does at exit, as far as it can affect the output."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    sys.stdin, sys.stdout = sys.__stdin__, sys.__stdout__
    # CPython now calls `__del__` of the program's objects, while its globals still exist.
    if may_finalize and sys.implementation.name == "cpython":
        del sys.modules["__main__"]
        gc.collect()
    flush()


def receive() -> bytes:
    request = b""
    while len(request) < HEADER.size or len(request) < HEADER.size + HEADER.unpack_from(request)[0]:
        request += os.read(0, 4096) or sys.exit()
    return request


def enter(request: bytes, hard_cpu_limit: int) -> None:
    """Called in the child. Gives it its files, its arguments and its limit."""
    _, cpu_limit, is_announced = HEADER.unpack_from(request)
    stdin, stdout, stderr, *arguments, _ = request[HEADER.size :].split(b"\0")
    files = os.open(stdin, os.O_RDONLY), os.open(stdout, os.O_WRONLY), os.open(stderr, os.O_WRONLY)
    if is_announced:
        os.write(1, READY)
    for number, file in enumerate(files):
        os.dup2(file, number)
        os.close(file)
    if arguments:
        sys.argv[1:] = map(os.fsdecode, arguments)
    resource.setrlimit(resource.RLIMIT_CPU, (cpu_limit, hard_cpu_limit))


def has_orphans() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def serve() -> None:
    os.environ.pop("STRESS_WARM")
    del sys.argv[0]
    path = sys.argv[0]
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    user_modules = modules_in(sys.path[0])
    names = names_in(code)
    for name in (PRELOADED & names) - user_modules:
        __import__(name)
    user_modules.discard(os.path.basename(path).partition(".")[0])
    # All forks of one server share its hash seed. We do not inspect the user's other modules, so
    # importing one counts as using any name.
    depends_on_server = not names.isdisjoint(HASHING | user_modules)
    may_finalize = not names.isdisjoint(FINALIZING | user_modules)
    hard_cpu_limit = resource.getrlimit(resource.RLIMIT_CPU)[1]
    sys.modules["__warm__"] = sys.modules["__main__"]
    if hasattr(gc, "freeze"):
        gc.freeze()
    sys.modules["__main__"] = ModuleType("__main__")
    vars(sys.modules["__main__"]).update(__file__=path, __builtins__=sys.modules["builtins"])

    os.write(1, READY)
    while True:
        request = receive()
        child = os.fork()
        if child == 0:
            status = 1
            try:
                enter(request, hard_cpu_limit)
                run(code)
                finish(may_finalize)
                status = 0
            # Shrinking tells crashes apart by their exit code and their type of exception.
            except SystemExit as stop:
                status = (isinstance(stop.code, int) and stop.code % 256) or 1
            except BaseException as error:  # noqa: BLE001 (a program may raise anything)
                os.write(2, f"\nTraceback (most recent call last):\n{type(error).__name__}:\n".encode())
            finally:
                os._exit(status)
        _, status, usage = os.wait4(child, 0)
        microseconds = int((usage.ru_utime + usage.ru_stime) * 1e6)
        flags = DEPENDS_ON_SERVER * depends_on_server | IS_DIRTY * has_orphans()
        os.write(1, struct.pack("=4q", status, microseconds, usage.ru_maxrss, flags))


serve()
