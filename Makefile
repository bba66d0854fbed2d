PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
SYNC := $(BIN)/uv sync --quiet --frozen --inexact --compile-bytecode --python $(BIN)/python
# schemathesis's tests share one id, so a distribution by file or group would run only the first of them.
PYTEST := $(BIN)/pytest --quiet --numprocesses auto --maxprocesses 4 --dist worksteal
LAMBDA_PYTHON := 3.13
# uv finds that Python, also among pyenv's, or else downloads it.
LAMBDA_UV := PYENV_VERSION=$(LAMBDA_PYTHON) $(BIN)/uv

.PHONY: run install test lint proof bench

run: $(BIN)/uv
	@$(SYNC)
	@$(BIN)/paizhuo serve --port $(PORT)

# The `paizhuo` command, with what it needs to reach a stack on AWS. `sam build` installs only uv.
install: $(BIN)/uv
	$(SYNC) --group deploy

test: $(BIN)/uv
	@$(SYNC) --group test
	$(PYTEST) -m "not slow"

# The page's type check needs npm.
lint: $(BIN)/uv tests/web/node_modules
	@$(SYNC) --group lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/cfn-lint --regions us-east-1 cn-north-1 cn-northwest-1 --template template.yaml functions/budget.yaml
	npm --prefix tests/web run --silent check

# The slow checks: the built functions under Lambda's emulator, the installed package, and fuzzing.
proof: $(BIN)/uv tests/web/node_modules .tools/sam/bin/sam .tools/lambda/bin/python
	@$(SYNC) --group test --group proof
	$(PYTEST) -m slow
	$(PYTEST) tests/proof

bench: $(BIN)/uv
	@$(SYNC) --group test --group proof
	$(BIN)/python -m tests.benchmarks $(ONLY)

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Paizhuo needs Python 3.11 or later. Name one: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

tests/web/node_modules: tests/web/package-lock.json
	npm --prefix tests/web ci --silent
	@touch $@

# The SAM CLI pins an older boto3 than ours, so it has an environment of its own.
.tools/sam/bin/sam: | $(BIN)/uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .tools/sam
	$(BIN)/uv pip install --quiet --compile-bytecode --python .tools/sam aws-sam-cli==1.170.0

# Lambda's own Python and its runtime client, with none of our libraries.
.tools/lambda/bin/python: | $(BIN)/uv
	$(LAMBDA_UV) venv --quiet --clear --python $(LAMBDA_PYTHON) .tools/lambda
	$(BIN)/uv pip install --quiet --python .tools/lambda awslambdaric==4.2.2 || (rm -r .tools/lambda && false)
