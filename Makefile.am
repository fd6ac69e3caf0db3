# The build tree is laid out like an installation: bin/ beside libexec/cgprof/.

AM_CPPFLAGS = -I$(srcdir)/include
AM_CFLAGS = -std=c11 $(WARNINGS)

bin_PROGRAMS =
noinst_LIBRARIES =
check_PROGRAMS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = .clang-format .clang-tidy dev docs examples scripts \
	.npmrc eslint.config.mjs package.json package-lock.json tsconfig.json \
	tests/bench tests/e2e tests/gate tests/lib.sh tests/programs tests/run
noinst_HEADERS = include/cgprof_format.h

include cgprof/tool.am
include annotate/annotate.am

check-local: all $(check_PROGRAMS)
	$(srcdir)/tests/run $(abs_builddir)

# For scripts: make print-VALGRIND
print-%:
	@:$(info $($*))
