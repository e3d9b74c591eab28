# SPDX-License-Identifier: GPL-2.0
# Turns the output of one job into TAP results without numbers, one for each case.
# A program's own words are kept where it failed, or if "verbose" is set.
# Variables: area, where, programs (how many should have run), status (the job's).

function result(verdict, name)
{
	printf "%s%s %s: %s\n", verdict == "ok" && !verbose ? "" : notes, verdict, label, name
	notes = ""
}

function name_of(line)
{
	sub(/^(not )?ok *[0-9]* *(- )?/, "", line)
	return line
}

/^@@ begin / {
	label = area "/" $3 " [" where "]"
	planned = -1
	ran = failed = 0
	running = 1
	next
}

running && /^@@ end / {
	if (planned < 0)
		result("not ok", "no TAP plan, exit status " $3)
	else if (ran != planned)
		result("not ok", "planned " planned " cases and ran " ran ", exit status " $3)
	else if ($3 != 0 && !failed && !(planned == 0 && $3 == 4))
		result("not ok", "exit status " $3)
	else if (planned == 0 && !skip_reason)
		result("not ok", "no cases")
	else if (planned == 0)
		result("ok", "all " skip_reason)
	notes = skip_reason = ""
	running = 0
	ended++
	next
}

running && /^1\.\.[0-9]+/ {
	planned = substr($1, 4) + 0
	if (match($0, /# *SKIP.*/))
		skip_reason = substr($0, RSTART)
	next
}

running && /^ok( |$)/ { ran++; result("ok", name_of($0)); next }
running && /^not ok( |$)/ { ran++; failed++; result("not ok", name_of($0)); next }
/^TAP version|^$|^# +(RUN|OK|Starting|PASSED:|Totals:) / { next }
{ notes = notes (/^#/ ? "" : "# ") $0 "\n" }

END {
	if (!running)
		label = area " [" where "]"
	if (status != 0 || ended != programs)
		result("not ok", "ended " ended + 0 " of " programs " programs, exit status " status)
}
