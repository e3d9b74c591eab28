#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
FUZZ_SEED=2 FUZZ_ROUNDS=10000 exec fuzz_test
