// NewObject needs Unreal's header of this name for its default outer.

#pragma once
