# The build tree is laid out like an installation: bin/ beside libexec/cgprof/.

AM_CPPFLAGS = -I$(srcdir)/include
# Fused multiply-adds would round differently on arm64.
AM_CFLAGS = -std=c11 -ffp-contract=off $(WARNINGS)

bin_PROGRAMS =
noinst_LIBRARIES =
check_PROGRAMS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = .clang-format .clang-tidy action.yml dev docs examples scripts \
	.npmrc eslint.config.mjs package.json package-lock.json tsconfig.json \
	tests/bench tests/compare tests/e2e tests/emulated tests/gate tests/lib.sh tests/main-job tests/programs tests/run \
	tests/threaded.sh
noinst_HEADERS = include/cgprof_cycles.h include/cgprof_format.h include/cgprof_monitor.h \
	include/cgprof_tool_usage.h

include cgprof/tool.am
include annotate/annotate.am
include symbolize/symbolize.am

# The man pages come from --help, so the two cannot disagree. A cross build cannot run that.
man_pages = man/cgprof.1
noinst_DATA = tests/settings
if !CROSS_COMPILING
noinst_DATA += $(man_pages)
endif
CLEANFILES += man/*.1

$(man_pages): $(bin_PROGRAMS) scripts/make-man-pages docs/man/cgprof.tail
	$(AM_V_GEN)$(srcdir)/scripts/make-man-pages bin/cgprof $(srcdir) man

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = scripts/completion/cgprof scripts/completion/cgprof_annotate

cmakedir = $(datadir)/cmake/cgprof
dist_cmake_DATA = cmake/cgprof-config.cmake
cmake_DATA = cmake/cgprof-config-version.cmake

install-data-local: $(man_pages)
	$(MKDIR_P) '$(DESTDIR)$(mandir)/man1' '$(DESTDIR)$(docdir)/images'
	$(INSTALL_DATA) man/*.1 '$(DESTDIR)$(mandir)/man1'
	$(INSTALL_DATA) $(srcdir)/docs/*.md '$(DESTDIR)$(docdir)'
	$(INSTALL_DATA) $(srcdir)/docs/images/*.png '$(DESTDIR)$(docdir)/images'

uninstall-local:
	rm -f '$(DESTDIR)$(mandir)'/man1/cgprof.1 '$(DESTDIR)$(mandir)'/man1/cgprof[-_]*.1
	for file in $$(cd $(srcdir)/docs && echo *.md images/*.png); do \
		rm -f '$(DESTDIR)$(docdir)'/"$$file"; done
	rmdir '$(DESTDIR)$(docdir)/images' '$(DESTDIR)$(docdir)' 2>/dev/null || true

# These need only a compiler, jq and Valgrind. ./dev test installs what the others need.
TESTS_WANTED = ^(unit/|counts/(assembly|every|default)|control_flow/(recursion|signal)|records/)

# What the tests need to know of this build. Asking make takes long, under emulation most of all.
test_settings = VALGRIND VALGRIND_ARCH VALGRIND_INCLUDEDIR VALGRIND_TOOLDIR check_PROGRAMS
tests/settings: Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && printf '%s\n' $(foreach name,$(test_settings),"$(name)='$($(name))'") >$@

CLEANFILES += tests/settings cache/cgprof/lines/*

check-local: all $(check_PROGRAMS)
	$(srcdir)/tests/run $(abs_builddir) '$(TESTS_WANTED)'

installcheck-local:
	$(srcdir)/tests/main-job '$(DESTDIR)$(prefix)'

AM_DISTCHECK_CONFIGURE_FLAGS = --disable-system-link

# For scripts: make print-VALGRIND
print-%:
	@:$(info $($*))
