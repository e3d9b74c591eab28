# SPDX-License-Identifier: GPL-2.0
# Fills in the manual page. The commands' sections come from their --help, so the two agree.

function roff(text)
{
	gsub(/\\/, "\\e", text)
	gsub(/-/, "\\-", text)
	gsub(/'/, "\\(aq", text)
	return text ~ /^\./ ? "\\&" text : text
}

# Leaves the present kind of block, "text", "list" or "example", and enters another.
function enter(kind)
{
	if (kind == block)
		return
	if (block == "example")
		print ".EE\n.RE"
	if (kind == "text" || (kind == "example" && block != "text"))
		print ".PP"
	if (kind == "example")
		print ".RS 2\n.EX"
	block = kind
}

# A list item is a term, two or more spaces, and its meaning. Deeper lines continue that.
function convert(line,    indent)
{
	indent = match(line, /[^ ]/) - 1
	line = substr(line, indent + 1)
	if (indent < 0) {
		enter("")
	} else if (!indent) {
		enter("text")
		in_examples = line == "Examples:"
		print roff(line)
	} else if (block == "list" && indent > 8) {
		print roff(line)
	} else if (!in_examples && (match(line, /  +/) || line ~ /^-/)) {
		enter("list")
		print ".TP\n\\fB" roff(RSTART ? substr(line, 1, RSTART - 1) : line) "\\fR"
		if (RSTART)
			print roff(substr(line, RSTART + RLENGTH))
	} else {
		enter("example")
		print roff(line)
	}
}

function describe(name,    help, line, lines)
{
	help = tool " " name " --help"
	print ".SS topoprobe " name
	while ((help | getline line) > 0 && line != "") {
		sub(/^(Usage:)? */, "", line)
		print (lines++ ? ".br\n" : "") "\\fB" roff(line) "\\fR"
	}
	while ((help | getline line) > 0)
		convert(line)
	enter("")
	if (close(help) || !lines)
		exit 1
}

$0 == "@COMMANDS@" {
	overview = tool " --help"
	while ((overview | getline) > 0)
		if (/^  [a-z]/ && $1 != "help")
			names[++count] = $1
	if (!count)
		exit 1
	for (i = 1; i <= count; i++)
		describe(names[i])
	next
}

{
	gsub(/@VERSION@/, version)
	gsub(/@DATADIR@/, datadir)
	gsub(/@SYSCONFDIR@/, sysconfdir)
	print
}
