"""Locks that a fork waits for, so that the child finds each one free, and what it guards whole."""

from __future__ import annotations

import os
import threading
import weakref

_locks: weakref.WeakSet[threading.RLock] = weakref.WeakSet()
_registry = threading.RLock()  # held through a fork, so that no lock is made meanwhile
_held = threading.local()


def fork_safe_lock() -> threading.RLock:
    lock = threading.RLock()
    with _registry:
        _locks.add(lock)
    return lock


def _hold_all() -> None:
    _held.locks = []
    _hold(_registry)
    for lock in list(_locks):
        _hold(lock)


def _hold(lock: threading.RLock) -> None:
    lock.acquire()
    _held.locks.append(lock)


def _release_all() -> None:
    for lock in vars(_held).pop("locks", ()):
        lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_hold_all, after_in_parent=_release_all, after_in_child=_release_all)
