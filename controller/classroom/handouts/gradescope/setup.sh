#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder. Add any other packages at the end.
set -e
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y python3 python3-venv python3-tk
python3 -m venv /autograder/venv  # Ubuntu 24.04 lets pip install only into a virtual environment
export PATH="/autograder/venv/bin:$PATH"
python3 -m pip install pytest pytest-cov
