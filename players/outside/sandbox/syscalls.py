"""The seccomp filter: the system calls by which a bot could escape a cap or leave a trace."""

import errno
import platform
import socket
import struct
from typing import Final

# The kernel's name for each kind of processor. The calls' numbers are in this order.
_PROCESSORS: Final = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
_ABSENT: Final = {
    # What these make outlives a process, or is memory that nothing counts.
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    "mq_open": (240, 180),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    # In namespaces of its own it could mount a disk. A filter cannot read the flags of clone3.
    "unshare": (272, 97),
    "setns": (308, 268),
    "clone3": (435, 435),
    # These watch others, or get around the filter.
    "ptrace": (101, 117),
    "syslog": (103, 116),
    "inotify_init": (253, 26),
    "inotify_init1": (294, 26),
    "fanotify_init": (300, 262),
    "perf_event_open": (298, 241),
    "bpf": (321, 280),
    "userfaultfd": (323, 282),
    "io_uring_setup": (425, 425),
}
# Aimed at the supervisor, they would slow its next bot. Runtimes expect them to succeed.
_IGNORED: Final = {
    "setpriority": (141, 140),
    "ioprio_set": (251, 30),
    "sched_setparam": (142, 118),
    "sched_setscheduler": (144, 119),
    "sched_setaffinity": (203, 122),
    "sched_setattr": (314, 274),
}
_ALL_BITS: Final = 0xFFFFFFFF
_NEW_USER: Final = 0x10000000
_SHARED_ANONYMOUS: Final = 0x21
# Each fails with that error if these bits of that argument are, or are not, that value.
_LIMITED: Final = {
    "socket": ((41, 198), errno.EAFNOSUPPORT, 0, _ALL_BITS, False, socket.AF_UNIX),
    "prlimit64": ((302, 261), errno.EPERM, 0, _ALL_BITS, True, 1),
    "clone": ((56, 220), errno.EPERM, 0, _NEW_USER, True, _NEW_USER),
    "mmap": ((9, 222), errno.EPERM, 3, _SHARED_ANONYMOUS, True, _SHARED_ANONYMOUS),
}

# Classic BPF, on a `struct seccomp_data`.
_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER, _PROCESSOR, _ARGUMENTS = 0, 4, 16
_ALLOW, _FAIL = 0x7FFF0000, 0x00050000
_FIRST_X32_CALL: Final = 0x40000000


def syscall_filter() -> bytes:
    if platform.machine() not in _PROCESSORS:
        raise OSError(f"the processor is {platform.machine()}, not {' or '.join(_PROCESSORS)}")
    column = list(_PROCESSORS).index(platform.machine())
    absent = _step(_RETURN, _FAIL | errno.ENOSYS)
    # The calls of a 32-bit program have other numbers.
    steps = [
        *(_step(_LOAD, _PROCESSOR), _step(_IF_EQUAL, _PROCESSORS[platform.machine()], 1), absent),
        *(_step(_LOAD, _NUMBER), _step(_IF_AT_LEAST, _FIRST_X32_CALL, 0, 1), absent),
    ]
    for calls, result in ((_ABSENT, absent), (_IGNORED, _step(_RETURN, _FAIL))):
        for numbers in calls.values():
            steps += [_step(_IF_EQUAL, numbers[column], 0, 1), result]
    for numbers, error, argument, bits, if_equal, value in _LIMITED.values():
        test = [
            _step(_LOAD, _ARGUMENTS + 8 * argument),
            _step(_AND, bits),
            _step(_IF_EQUAL, value, not if_equal, if_equal),
            _step(_RETURN, _FAIL | error),
            _step(_RETURN, _ALLOW),
        ]
        steps += [_step(_IF_EQUAL, numbers[column], 0, len(test)), *test]
    return b"".join([*steps, _step(_RETURN, _ALLOW)])


def _step(code: int, value: int, skip_if_so: int = 0, skip_if_not: int = 0) -> bytes:
    return struct.pack("HBBI", code, skip_if_so, skip_if_not, value)
