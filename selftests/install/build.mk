# SPDX-License-Identifier: GPL-2.0
PRODUCT := $(shell find $(addprefix $(SOURCE)/,Makefile Kbuild dkms.conf module uapi tools))

all: $(OUT)/$(KIND).prepared

$(OUT)/%.prepared: prepare compiler-cache.sh prebuilt/make $(PRODUCT)
	@mkdir -p $(@D)
	./prepare $* $(OUT) >$@.log 2>&1 || { tail -n 40 $@.log; exit 1; }
	touch $@
