VIEWER := build/viewer
# With no display, `make run` draws this picture.
PICTURE := build/demo.png
# A folder of real maps; see docs/architecture.md.
export MAPWALK_CORPUS := $(abspath $(MAPWALK_CORPUS))

.PHONY: run build test test-corpus lint bench compare fuzz clean need-build need-test need-corpus need-peers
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
	go run ./internal/compare -pictures build/compare $(FLAGS) $(VIEWER) $(VIEWS)

# make fuzz FUZZTIME=1m
FUZZTIME := 5m
fuzz: need-build
	for package in $$(grep -rl --include '*_test.go' '^func Fuzz' . | xargs dirname); do \
		go test -run '^$$' -fuzz . -fuzztime $(FUZZTIME) $$package || exit; \
	done

clean:
	rm -rf build

need-build need-test need-corpus need-peers:
	@scripts/need.sh $(@:need-%=%)
