# SPDX-License-Identifier: GPL-2.0
# Turns the code blocks of a Markdown page, indented or fenced, into a script.
#
# Of a block with "$ " lines those are kept, and the rest is sample output. Any
# other block is kept whole if a line starts with a command that add() knows.
# Before a block, <!-- not run: WHY --> leaves it out, and <!-- file: NAME -->
# saves it as that file.

function end_block(    i, continued)
{
	if (!lines)
		return
	if (mark ~ /^file: /) {
		print "cat >" substr(mark, 7) " <<'END_OF_FILE'"
		for (i = 1; i <= lines; i++)
			print line[i]
		print "END_OF_FILE"
	} else if (mark !~ /^not run: ./) {
		for (i = 1; i <= lines; i++) {
			if (prompted ? continued || sub(/^\$ /, "", line[i]) : runnable) {
				print line[i]
				continued = line[i] ~ /(\\|\||&&)$/
			}
		}
	}
	lines = prompted = runnable = 0
	mark = ""
}

function add(text)
{
	line[++lines] = text
	if (text ~ /^\$ /)
		prompted = 1
	if (text ~ /^(sudo )?(topoprobe|cat|grep|cc|gcc|gfortran)( |$)/)
		runnable = 1
}

/^```/ { end_block(); fenced = !fenced; next }
fenced { add($0); next }
/^    / { add(substr($0, 5)); next }
/^$/ { if (lines) add(""); next }
{
	end_block()
	mark = /^<!-- .* -->$/ ? substr($0, 6, length($0) - 9) : ""
}
END { end_block() }
