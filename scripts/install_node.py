"""Installs conda-forge's Node.js into the folder given, for machines that have none or an old one."""

import asyncio
import os
import sys

import rattler


async def install(folder: str) -> None:
    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], ["nodejs 22.*"], virtual_packages=machine)
    await rattler.install(packages, folder)


asyncio.run(install(sys.argv[1]))
# rattler's threads can crash an interpreter that is shutting down (PyO3/pyo3-async-runtimes#40).
os._exit(0)
