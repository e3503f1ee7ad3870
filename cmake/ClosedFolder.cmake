# Read while installing.

# The first folder on the way to PATH that other users cannot enter, if there is one.
function(kbench_closed_folder result path)
  set(above "")
  while(path MATCHES "^(.*)/[^/]+/*$")
    list(PREPEND above "${path}")
    set(path "${CMAKE_MATCH_1}")
  endwhile()
  execute_process(COMMAND find -H / ${above} -maxdepth 0 -type d ! -perm -o=x -print -quit
                  OUTPUT_VARIABLE closed OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(${result} "${closed}" PARENT_SCOPE)
endfunction()

# Warns if other users could run the installed kbench, but not read FOLDER, which it needs.
function(kbench_warn_if_closed folder)
  get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
  kbench_closed_folder(before_prefix "${prefix}")
  kbench_closed_folder(before_folder "${folder}")
  if(before_folder AND NOT before_prefix)
    message(WARNING "kbench needs ${folder}, but other users cannot enter ${before_folder}. For "
                    "them, build it as root with scripts/build.sh --libtorch private.")
  endif()
endfunction()
