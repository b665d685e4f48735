# Prints the C header `header` with the project's own includes written out in place, each once.
# Paths are relative to the folder `root`.

function paste(name,    path, line, parts) {
  if (name in pasted) return
  pasted[name] = 1
  path = root "/" name
  while ((getline line <path) > 0) {
    if (line ~ /^#include "/) {
      split(line, parts, "\"")
      paste(parts[2])
    } else {
      print line
    }
  }
  close(path)
}

BEGIN { paste(header) }
