#pragma once

class IInterface_CollisionDataProvider
{
public:
    virtual bool GetPhysicsTriMeshData(struct FTriMeshCollisionData* CollisionData, bool InUseAllTriData) = 0;
    virtual bool ContainsPhysicsTriMeshData(bool InUseAllTriData) const = 0;
};
