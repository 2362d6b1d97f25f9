"""Installs conda-forge's Node.js into the folder given, for machines that have none or an old one."""

import asyncio
import sys

import rattler


async def install(folder: str) -> None:
    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], ["nodejs 22.*"], virtual_packages=machine)
    await rattler.install(packages, folder)


asyncio.run(install(sys.argv[1]))
