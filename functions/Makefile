# What `sam build` runs, from the project's root: build-<logical id> fills $ARTIFACTS_DIR.
include Makefile

AWS_SERVICES := apigatewaymanagementapi dynamodb sns sqs ssm

# Lambda cannot save bytecode, and SAM's zip drops the times by which Python would check ours.
COMPILE := $(LAMBDA_UV) run --quiet --no-project --isolated --python $(LAMBDA_PYTHON) \
	python -m compileall -q -j 0 --invalidation-mode unchecked-hash -s "$$ARTIFACTS_DIR"

build-Arm64Libraries: PLATFORM := aarch64-manylinux_2_34
build-X86Libraries: PLATFORM := x86_64-manylinux_2_34

# aiohttp and tqdm are the command line's. http-ece is pure Python, and publishes no wheel.
build-Arm64Libraries build-X86Libraries: $(BIN)/uv
	$(BIN)/uv export --quiet --frozen --no-emit-project --prune aiohttp --prune tqdm --python $(BIN)/python \
		--output-file "$$ARTIFACTS_DIR/requirements.txt"
	$(BIN)/uv pip install --quiet --require-hashes --requirements "$$ARTIFACTS_DIR/requirements.txt" \
		--target "$$ARTIFACTS_DIR/python" --python $(BIN)/python --link-mode copy \
		--python-version $(LAMBDA_PYTHON) --python-platform $(PLATFORM) --only-binary :all: --no-binary http-ece
	cd "$$ARTIFACTS_DIR" && rm -rf requirements.txt python/bin python/.lock
	find "$$ARTIFACTS_DIR/python/botocore/data" -mindepth 1 -maxdepth 1 -type d \
		$(AWS_SERVICES:%=! -name %) -exec rm -r {} +
	$(COMPILE) -p /opt "$$ARTIFACTS_DIR"

build-%Function: $(BIN)/uv
	cp -R core/paizhuo functions/paizhuo_api "$$ARTIFACTS_DIR"
	rm -r "$$ARTIFACTS_DIR/paizhuo_api/local"
	find "$$ARTIFACTS_DIR" \( -name __pycache__ -o -name '*.d.ts' \) -prune -exec rm -r {} +
	$(COMPILE) -p /var/task "$$ARTIFACTS_DIR"
