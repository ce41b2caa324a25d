"""Tests here may be coroutines. They fail if the loop had a traceback to show."""

import asyncio
import inspect

import pytest

from tests.app.guests import Room
from tests.support.peers import TIMEOUT_S


@pytest.fixture
def room():
    return Room()


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    test, fixtures = pyfuncitem.obj, pyfuncitem.funcargs
    if not inspect.iscoroutinefunction(test):
        return None
    tracebacks = []

    async def run():
        asyncio.get_running_loop().set_exception_handler(lambda _, what: tracebacks.append(what))
        async with fixtures["room"].closing, asyncio.timeout(TIMEOUT_S):
            await test(**{name: fixtures[name] for name in inspect.signature(test).parameters})

    asyncio.run(run())
    assert tracebacks == []
    return True
