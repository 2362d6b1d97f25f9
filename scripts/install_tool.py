"""Installs a package from conda-forge, with no sudo: `install_tool.py FOLDER "nodejs 22.*"`."""

import asyncio
import os
import sys

import rattler


async def install(folder: str, wanted: str) -> None:
    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], [wanted], virtual_packages=machine)
    await rattler.install(packages, folder, show_progress=sys.stderr.isatty())


asyncio.run(install(*sys.argv[1:]))
# rattler's threads can crash an interpreter that is shutting down (PyO3/pyo3-async-runtimes#40).
os._exit(0)
