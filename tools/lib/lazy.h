/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Shared libraries that are loaded on first use. Relocating libpfm4 alone
 * takes longer than all of `topoprobe topology`.
 *
 *	static struct {
 *		TP_LAZY_POINTER(pfm_initialize);
 *	} pfm;
 *	static const struct tp_lazy_symbol symbols[] = {
 *		TP_LAZY_SYMBOL(pfm, pfm_initialize),
 *		{}
 *	};
 *
 *	if (!tp_lazy_load("libpfm.so.4", symbols))
 *		pfm.pfm_initialize();
 */
#ifndef TP_LAZY_H
#define TP_LAZY_H

struct tp_lazy_symbol {
	const char *name;
	void *pointer;
};

#define TP_LAZY_POINTER(name) typeof(name)(*(name))
#define TP_LAZY_SYMBOL(table, name) { #name, &(table).name }

/*
 * Fills in the pointers, or returns -ELIBACC and leaves the cause in
 * dlerror(). Threads must call it through pthread_once() or under a lock.
 */
int tp_lazy_load(const char *soname, const struct tp_lazy_symbol *symbols);

#endif
