#pragma once

/* The resource path of a file in ui/. */
#define TUTTI_UI(name) "/org/tutti/Tutti/ui/" name
