# cmake -Dsite=FOLDER -Doutput=FOLDER -P styles.cmake
# Joins the page's styles, with their pictures, into bundle.css, so that a visit takes few requests.
cmake_minimum_required(VERSION 3.25)

set(styles "")
foreach(name page hero board profile)
  file(READ ${site}/${name}.css text)
  string(APPEND styles "${text}\n")
endforeach()
while(styles MATCHES "url\\(([a-z_]+\\.svg)\\)")
  file(READ ${site}/${CMAKE_MATCH_1} hex HEX)
  set(reference "${CMAKE_MATCH_0}")
  string(REGEX REPLACE "(..)" "%\\1" escaped "${hex}")
  string(REPLACE "${reference}" "url(data:image/svg+xml,${escaped})" styles "${styles}")
endwhile()
file(WRITE ${output}/bundle.css "${styles}")
