"""Tests here may be coroutines. All stay on loopback, with a port of their own for mDNS."""

import asyncio
import inspect
import socket

import pytest

from lanplay.net import mesh
from lanplay.net.discovery import multicast, probes
from lanplay.net.interfaces import MDNS_GROUPS
from lanplay.net.link import connection
from lanplay.store.home import Home
from tests.net.bench import HERE, Bench
from tests.support.peers import TIMEOUT_S


@pytest.fixture(autouse=True)
def bench(monkeypatch):
    with socket.socket(type=socket.SOCK_DGRAM) as unused:
        unused.bind((HERE, 0))
        group = (MDNS_GROUPS[4], unused.getsockname()[1])
    monkeypatch.setattr(multicast, "PORT", group[1])
    made = Bench(Home.find(), group)
    with made.sockets:
        yield made


@pytest.fixture
def dials(monkeypatch):
    """Nothing is dialled: each try is refused, and noted as its address and its time."""
    tries = []

    async def refused(address, _reach):
        tries.append((address, asyncio.get_running_loop().time()))
        raise ConnectionRefusedError

    for module in (connection, mesh, probes):
        monkeypatch.setattr(module, "dial", refused)
    return tries


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """A test also fails if the loop had a traceback to show, or a task outlives its owner."""
    test, fixtures = pyfuncitem.obj, pyfuncitem.funcargs
    if not inspect.iscoroutinefunction(test):
        return None
    tracebacks = []

    async def run():
        asyncio.get_running_loop().set_exception_handler(lambda _, what: tracebacks.append(what))
        async with fixtures["bench"].closing, asyncio.timeout(TIMEOUT_S):
            await test(**{name: fixtures[name] for name in inspect.signature(test).parameters})
        await asyncio.sleep(0.01)
        assert asyncio.all_tasks() == {asyncio.current_task()}

    asyncio.run(run())
    assert tracebacks == []
    return True
