"""Builds dist/Pay Cards, a folder that runs on this kind of computer with no Python and no internet."""

import os

from environment import ROOT, become, prepare

prepare("video,application")
os.chdir(ROOT)
become("-m", "scripts.application.bundle", "dist")
