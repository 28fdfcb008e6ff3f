# cmake -Dsite=FOLDER -Doutput=FOLDER -Dentry=NAME -Dbundle=NAME -P bundle.cmake
# Joins the module `entry` and all that it imports into the file `bundle` in `output`, so that a visit takes few
# requests. The modules then share one scope, so no two may declare the same name. A module that is not in `site`
# is a generated one, in `output`.
cmake_minimum_required(VERSION 3.25)

# Appends a module to `script`, after those that it imports, and only once.
function(append_module name)
  if(name IN_LIST joined)
    return()
  endif()
  list(APPEND joined ${name})
  if(EXISTS ${site}/${name})
    file(READ ${site}/${name} text)
  else()
    file(READ ${output}/${name} text)
  endif()
  # Comments that start a line would be a fifth of the download.
  string(REGEX REPLACE "\n *(//[^\n]*|/\\*\\*([^*]|\\*[^/])*\\*/)" "\n" text "\n${text}")
  while(text MATCHES "\nimport {([^}]*)} from '\\./([a-z_]+\\.js)';")
    set(imported ${CMAKE_MATCH_2})
    string(REPLACE "${CMAKE_MATCH_0}" "" text "${text}")
    if(CMAKE_MATCH_1 MATCHES " as ")
      message(FATAL_ERROR "${name}: an import from ${imported} is renamed, which the bundle cannot do")
    endif()
    append_module(${imported})
  endwhile()
  string(REGEX REPLACE "\nexport (async|class|const|function|let) " "\n\\1 " text "${text}")
  if(text MATCHES "\n((import|export) [^\n]*)")
    message(FATAL_ERROR "${name}: the bundle cannot take `${CMAKE_MATCH_1}`")
  endif()
  string(APPEND script "${text}\n")
  return(PROPAGATE script joined)
endfunction()

append_module(${entry})
file(WRITE ${output}/${bundle} "${script}")
