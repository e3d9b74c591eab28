# SPDX-License-Identifier: GPL-2.0
# LIKWID's markers, under names and in a folder that LIKWID itself does not use.
LIKWID_SONAME := $(SONAME:libtopoprobe%=libtopoprobe-likwid%)
LIKWID_LIBRARY := $(LIBRARY:libtopoprobe%=libtopoprobe-likwid%)
LIKWID_INCLUDES := likwid/likwid.h likwid/likwid-marker.h likwid/likwid.f90

# A compiled module suits one compiler. Users of others compile likwid.f90.
ifneq ($(shell command -v gfortran),)
LIKWID_INCLUDES += $(BUILD)/likwid/likwid.mod
endif

TARGETS += $(BUILD)/$(LIKWID_LIBRARY) $(BUILD)/topoprobe-likwid.pc $(LIKWID_INCLUDES)
INSTALL_PROGRAMS += $(BUILD)/$(LIKWID_LIBRARY):$(LIBDIR)/$(LIKWID_LIBRARY)
INSTALL_DATA += $(BUILD)/topoprobe-likwid.pc:$(LIBDIR)/pkgconfig/topoprobe-likwid.pc \
	$(foreach file,$(LIKWID_INCLUDES),$(file):$(INCLUDEDIR)/topoprobe-likwid/$(notdir $(file)))
INSTALL_LINKS += $(LIKWID_LIBRARY):$(LIBDIR)/$(LIKWID_SONAME) \
	$(LIKWID_SONAME):$(LIBDIR)/libtopoprobe-likwid.so

# Only Fortran calls these.
$(BUILD)/likwid/fortran.o: TP_CFLAGS += -Wno-missing-prototypes

# A program's run path does not reach the libraries of its libraries.
$(BUILD)/$(LIKWID_LIBRARY): $(BUILD)/likwid/markers.o $(BUILD)/likwid/fortran.o $(BUILD)/$(LIBRARY)
	$(LINK) -shared -Wl,-soname,$(LIKWID_SONAME),-rpath,'$$ORIGIN' -o $@ $^
	ln -sf $(LIKWID_LIBRARY) $(BUILD)/$(LIKWID_SONAME)
	ln -sf $(LIKWID_SONAME) $(BUILD)/libtopoprobe-likwid.so

$(BUILD)/likwid/likwid.mod: likwid/likwid.f90
	@mkdir -p $(@D)
	gfortran -fsyntax-only -J $(@D) $<
	@touch $@

$(BUILD)/topoprobe-likwid.pc: likwid/topoprobe-likwid.pc.in FORCE
	@sed -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@INCLUDEDIR@|$(INCLUDEDIR)|' \
	     -e 's|@VERSION@|$(VERSION)|' $< | $(update)
