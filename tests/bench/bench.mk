# `make bench` runs the workloads beside the peers', and then times the learner's loop.
#
#   make bench ROUNDS=31 WORKLOADS='spawn yield'

ROUNDS = 11
CLEANFILES += tests/bench/bench

tests/bench/bench: $(call objects,release,$(call find,tests/bench/*.c)) out/release/libwakelings.a
	@mkdir -p $(@D)
	$(call link,out/release/libwakelings.a $(system_libs))

# A peer that cannot be built is left out of the comparison. Cargo writes beside its manifest, so it
# works on a copy.
.PHONY: bench bench-peers
bench-peers:
	@mkdir -p out/peers && cp -Rpf $(srcdir)/tests/bench/peers/. out/peers && chmod -R u+w out/peers
	@cd out/peers && cargo build --release --offline >cargo.log 2>&1 || \
	    echo 'No Rust peers (see out/peers/cargo.log). On Debian: apt-get install cargo' \
	        'librust-tokio-dev librust-tokio-util-dev librust-futures-dev librust-smol-dev'
	@cd out/peers && $(CC) -O2 uv_echo.c -o uv_echo -luv -pthread >libuv.log 2>&1 || \
	    echo 'No libuv (see out/peers/libuv.log). On Debian: apt-get install libuv1-dev'

ifeq ($(HAVE_EPOLL),no)
bench:
	@echo 'The workloads need Linux: they use epoll and /proc.' >&2; exit 2
else
bench: tests/bench/bench bench-peers out/learn out/lab/libkit.a
	@$(SHELL) $(srcdir)/tests/bench/compare tests/bench/bench out/peers $(ROUNDS) $(WORKLOADS)
	@$(if $(WORKLOADS),,WAKELINGS_BUILD=$$PWD LEARN=$$PWD/out/learn $(srcdir)/src/learn/bench.sh)
endif
