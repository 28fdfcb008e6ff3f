# For scripts that run gettext's tools.

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# extract_texts(TEMPLATE SOURCES...) writes a .pot file of the texts that C++ and JavaScript sources mark.
function(extract_texts template)
  run(xgettext --from-code=UTF-8 --force-po --no-wrap --output=${template} --keyword --keyword=translatable
      --keyword=tr --keyword=tr_plural:1,2 --keyword=trPlural:1,2 --keyword=trContext:1c,2 ${ARGN})
endfunction()

# merge_catalogue(OUTPUT CATALOGUE TEMPLATE) writes the template's entries, sorted, with the catalogue's
# translations, and no others.
function(merge_catalogue output catalogue template)
  run(msgmerge --quiet --no-fuzzy-matching ${catalogue} ${template}
      COMMAND msgattrib --no-obsolete --no-location --no-wrap --sort-output --force-po --output-file=${output})
  # The date would make every update differ from the last.
  file(READ ${output} text)
  string(REGEX REPLACE "\"(POT-Creation-Date|Report-Msgid-Bugs-To):[^\n]*\n" "" text "${text}")
  file(WRITE ${output} "${text}")
endfunction()
