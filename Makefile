VIEWER := build/viewer
# With no display, `make run` draws this picture.
PICTURE := build/demo.png
# A folder of real maps; see docs/architecture.md.
export MAPWALK_CORPUS := $(abspath $(MAPWALK_CORPUS))

.PHONY: run build test test-bare test-corpus windows dist lint bench compare fuzz clean need-build need-test need-corpus need-peers need-windows
.NOTPARALLEL:

# make run ARGS="my-map.txt --level 2"
run: build
	@if [ "$$(uname)" = Linux ] && [ -z "$$DISPLAY" ]; then \
		$(VIEWER) shot $(ARGS) -o $(PICTURE) && \
		echo "There is no display, so the first frame is in $(abspath $(PICTURE))"; \
	else \
		$(VIEWER) $(ARGS); \
	fi

build: need-build
	@echo "Building $(VIEWER); the first build takes a minute or two."
	@go build -buildvcs=auto -o $(VIEWER) ./cmd/viewer

test: need-test
	go test ./...

# The pixel tests as macOS would run them: in a hidden window, on OpenGL 4.1 with no extensions.
test-bare: need-test
	MAPWALK_BARE=1 MESA_GL_VERSION_OVERRIDE=4.1FC MESA_GLSL_VERSION_OVERRIDE=410 \
		MESA_EXTENSION_OVERRIDE="-GL_ARB_clip_control -GL_EXT_texture_filter_anisotropic -GL_ARB_texture_filter_anisotropic" \
		xvfb-run -a -s '-noreset -screen 0 640x480x24' go test -tags hiddenwindow ./gpu/... ./mapload/...

windows: need-windows
	GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc go build -o $(VIEWER).exe ./cmd/viewer

dist: need-build
	scripts/dist.sh

test-corpus: need-corpus
	go test -tags corpus -count 1 -timeout 60m -run Corpus ./...

lint: need-build
	go vet -tags corpus,hiddenwindow ./...
	go tool -modfile=.ci/lint.mod golangci-lint run

bench: need-test need-corpus
	go test -tags corpus -p 1 -run '^$$' -bench . -benchtime 5s ./...

# make compare VIEWS="oa_dm1 MAP12 model.glb"
VIEWS := oa_dm1 oa_dm4 oasago2 aggressor oa_ctf4ish kaos2 E1M1 E2M7 MAP01 MAP12
compare: build need-corpus need-peers
	mkdir -p build/compare
	go build -o $(dir $(VIEWER))floor ./gpu/internal/floor
	go run ./internal/compare -pictures build/compare $(FLAGS) $(VIEWER) $(VIEWS)

# make fuzz FUZZTIME=1m
FUZZTIME := 5m
fuzz: need-build
	for package in $$(grep -rl --include '*_test.go' '^func Fuzz' . | xargs dirname); do \
		go test -run '^$$' -fuzz . -fuzztime $(FUZZTIME) -fuzzminimizetime 5x $$package || exit; \
	done

clean:
	rm -rf build

need-build need-test need-corpus need-peers need-windows:
	@scripts/need.sh $(@:need-%=%)
