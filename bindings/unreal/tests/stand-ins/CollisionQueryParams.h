#pragma once

struct FCollisionQueryParams
{
    FCollisionQueryParams() {}
};
