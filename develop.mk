# The targets for working on svmcourse itself. The Makefile includes this file, which a course made
# by `svmcourse init` lacks, as it lacks the tests and the benchmarks. lint also needs Node.

WORKERS ?= 2
PYTEST := OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n $(WORKERS) --dist loadfile
# The tests that run notebooks or benchmarks, build the book or install the package.
SLOW := tests/benchmarks tests/book tests/cli tests/environments tests/publish

.PHONY: test quick lint bench

# The tests build a site of their own, from nbval's outputs. Without Node, those that need it skip.
test: export SVMCOURSE_SITE := $(CURDIR)/_build/test/html
test: export SVMCOURSE_CACHE := $(CURDIR)/_build/test/cache
test: .venv/.installed $(if $(shell command -v npm),node_modules/.installed)
	rm -rf _build/test
	$(PYTEST) -p tests.one_run --no-loadscope-reorder \
		--doctest-modules --nbval-lax --nbval-current-env --durations 10 \
		tests svmcourse index.ipynb chapters/*.ipynb labs/*.ipynb appendices

quick: lint
	$(PYTEST) -m "not browser and not network" $(addprefix --ignore=,$(SLOW)) tests

lint: .venv/.installed node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy chapters/*.checks.py labs/*.checks.py
	npm run lint

bench: .venv/.bench
	$(BIN)/python -m benchmarks

.venv/.bench: .venv/.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt -e ".[bench]"
	touch $@

node_modules/.installed: package.json package-lock.json
	npm ci --no-audit --no-fund
	touch $@
