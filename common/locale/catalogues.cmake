# cmake -Daction=check|update -Droot=REPOSITORY -Doutput=SCRATCH_FOLDER -P catalogues.cmake
# `check` fails if a text that the sources mark lacks a translation, or if an entry is no longer used.
# `update` adds empty entries for the first kind, and removes the second.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/gettext.cmake)

file(GLOB_RECURSE sources ${root}/client/*.[ch]pp ${root}/common/*.[ch]pp ${root}/server/web/site/*.js
  ${root}/client/browser/site/*.js)
set(template ${output}/tenwide.pot)
extract_texts(${template} ${sources})

file(GLOB catalogues ${root}/common/locale/*.po)
foreach(catalogue IN LISTS catalogues)
  if(action STREQUAL update)
    merge_catalogue(${output}/merged.po ${catalogue} ${template})
    file(COPY_FILE ${output}/merged.po ${catalogue} ONLY_IF_DIFFERENT)
  else()
    run(msgcmp --no-fuzzy-matching ${catalogue} ${template})
    # An unused entry is only a warning above. The other way round, it is an error.
    run(msgcmp --no-fuzzy-matching --use-untranslated ${template} ${catalogue})
  endif()
endforeach()
