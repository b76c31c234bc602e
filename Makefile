# Needs only Python 3.11 to 3.14 and make. Each target first brings .venv up to date.
# docs/publishing.md gives the same commands for Windows.

PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

# Refuse a Python for which a locked package has no wheel: cvxopt before macOS 15, Numba on Intel Macs.
define CHECK_PYTHON
import platform, sys
newest = 14
if platform.system() == "Darwin":
    if int(platform.mac_ver()[0].split(".")[0]) < 15:
        newest = 12
    elif platform.machine() == "x86_64":
        newest = 13
if not (3, 11) <= sys.version_info[:2] <= (3, newest):
    sys.exit("On this computer, svmcourse needs Python 3.11 to 3.%d. Name one with: make PYTHON=python3.%d" % (newest, newest))
endef
export CHECK_PYTHON

.PHONY: book serve lab lock

book: .venv/.installed
	$(BIN)/python -m svmcourse build

serve: .venv/.installed
	$(BIN)/python -m svmcourse serve

lab: .venv/.installed
	$(BIN)/python -m svmcourse notebooks notebooks
	$(BIN)/python -m jupyterlab $(if $(filter 0,$(shell id -u)),--allow-root) notebooks

# Keeps the locked versions where it can; UPGRADE=--upgrade renews them. Starting from Python 3.10
# makes uv write both ends of the supported range on each line.
lock: | $(BIN)/uv
	echo '-e .[book,lab,test]' | $(BIN)/uv pip compile - --quiet --universal --python-version 3.10 \
		--no-annotate --custom-compile-command "make lock" $(UPGRADE) -o requirements.txt

.venv/.installed: requirements.txt pyproject.toml
	@$(PYTHON) -c "$$CHECK_PYTHON"
	$(BIN)/python -m pip --version >/dev/null 2>&1 || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@

# Only when uv is missing, since a lock that is out of date may no longer install.
$(BIN)/uv:
	$(MAKE) .venv/.installed

# svmcourse's own repository has more targets.
-include develop.mk
