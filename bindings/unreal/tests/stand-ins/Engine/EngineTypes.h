#pragma once

namespace EEndPlayReason { enum Type { Destroyed, EndPlayInEditor }; }
namespace EComponentMobility { enum Type { Static, Stationary, Movable }; }
namespace ECollisionEnabled { enum Type { NoCollision, QueryAndPhysics }; }
enum ECollisionChannel { ECC_Pawn };
enum ECollisionResponse { ECR_Ignore, ECR_Overlap, ECR_Block };
enum ENetRole { ROLE_SimulatedProxy, ROLE_Authority };
