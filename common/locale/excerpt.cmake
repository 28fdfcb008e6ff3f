# cmake -Dcatalogue=FILE -Dsources=FILES -Doutput=FILE -P excerpt.cmake
# Writes a .po file with those entries of the catalogue that the sources use.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/gettext.cmake)

extract_texts(${output}t ${sources})
merge_catalogue(${output} ${catalogue} ${output}t)
