cmake_minimum_required(VERSION 3.21)
project(ddz LANGUAGES C)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(Cython MODULE REQUIRED)
include(UseCython)

option(DDZ_CHECKS "Build with bounds checks and assertions" OFF)

set(CORE "${PROJECT_SOURCE_DIR}/src/ddz_core")

# Directives are given here because a file's own don't reach code inlined from a .pxd.
set(DIRECTIVES "cdivision=True,wraparound=False,initializedcheck=False,auto_pickle=False")
if(NOT DDZ_CHECKS)
  string(APPEND DIRECTIVES ",boundscheck=False")
  add_compile_definitions(CYTHON_WITHOUT_ASSERTIONS)
endif()

# Builds the extension ddz_core.NAME from src/ddz_core/NAME.pyx.
function(add_core_module name)
  cython_transpile("${CORE}/${name}.pyx" LANGUAGE C OUTPUT_VARIABLE source
    CYTHON_ARGS -3 -I "${PROJECT_SOURCE_DIR}/src" -X "${DIRECTIVES}")
  python_add_library(${name} MODULE "${source}" WITH_SOABI)
  target_include_directories(${name} PRIVATE "${CORE}")
  install(TARGETS ${name} DESTINATION ddz_core)
endfunction()

file(GLOB modules CONFIGURE_DEPENDS "${CORE}/*.pyx")
foreach(module IN LISTS modules)
  cmake_path(GET module STEM name)
  add_core_module(${name})
endforeach()
