"""Start a process so that it, and every program that it starts, ends when this one does.

That must hold when this process is killed outright and the other is stuck in a C library, so
neither can be left to do it.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _EXTENDED_LIMITS = 9
    _KILL_ON_JOB_CLOSE = 0x2000

    class ProcessGroup:
        """A job object, whose processes Windows ends when its one handle closes."""

        def __init__(self, command: list[str], **options: Any) -> None:
            self._kernel = kernel = ctypes.WinDLL("kernel32")
            kernel.CreateJobObjectW.restype = wintypes.HANDLE
            self._job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
            # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with only its LimitFlags set.
            limits = (wintypes.DWORD * (36 if sys.maxsize > 2**32 else 28))()
            limits[4] = _KILL_ON_JOB_CLOSE
            kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMITS, limits, ctypes.sizeof(limits)
            )
            self.process = subprocess.Popen(
                command, creationflags=subprocess.CREATE_NO_WINDOW, **options
            )
            handle = wintypes.HANDLE(self.process._handle)  # type: ignore[attr-defined]
            kernel.AssignProcessToJobObject(self._job, handle)

        def kill(self) -> None:
            self._kernel.TerminateJobObject(self._job, 1)
            self.process.kill()

        def reap(self) -> None:
            self.process.wait()
            self._kernel.CloseHandle(self._job)

else:

    class ProcessGroup:
        """A process group, led by a shell that kills the group when its input closes."""

        def __init__(self, command: list[str], **options: Any) -> None:
            self._leader = subprocess.Popen(
                ["/bin/sh", "-c", "read line; kill -s KILL 0"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )
            self.process = subprocess.Popen(command, process_group=self._leader.pid, **options)

        def kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):  # macOS, if all have ended
                os.killpg(self._leader.pid, signal.SIGKILL)

        def reap(self) -> None:
            self.process.wait()
            self._leader.communicate()
