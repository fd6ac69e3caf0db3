#include "instrument/uop_kinds.h"

static const UShort free_of_cost[] = {Iop_8Uto16,
                                      Iop_8Uto32,
                                      Iop_8Uto64,
                                      Iop_16Uto32,
                                      Iop_16Uto64,
                                      Iop_32Uto64,
                                      Iop_64to8,
                                      Iop_64to16,
                                      Iop_64to32,
                                      Iop_32to8,
                                      Iop_32to16,
                                      Iop_16to8,
                                      Iop_64to1,
                                      Iop_32to1,
                                      Iop_1Uto8,
                                      Iop_1Uto32,
                                      Iop_1Uto64,
                                      Iop_128to64,
                                      Iop_128HIto64,
                                      Iop_64HIto32,
                                      Iop_ReinterpF64asI64,
                                      Iop_ReinterpI64asF64,
                                      Iop_ReinterpF32asI32,
                                      Iop_ReinterpI32asF32,
                                      Iop_V128to64,
                                      Iop_V128to32,
                                      Iop_64UtoV128,
                                      Iop_32UtoV128,
                                      Iop_V256toV128_0,
                                      Iop_ZeroHI64ofV128,
                                      Iop_ZeroHI96ofV128,
                                      0};
static const UShort multiplications[] = {Iop_Mul8,   Iop_Mul16,   Iop_Mul32,   Iop_Mul64,
                                         Iop_MullS8, Iop_MullS16, Iop_MullS32, Iop_MullS64,
                                         Iop_MullU8, Iop_MullU16, Iop_MullU32, Iop_MullU64,
                                         0};
static const UShort vector_multiplications[] = {Iop_Mul16x8,       Iop_Mul32x4,
                                                Iop_Mul16x16,      Iop_Mul32x8,
                                                Iop_MulHi16Ux8,    Iop_MulHi16Sx8,
                                                Iop_MulHi16Ux16,   Iop_MulHi16Sx16,
                                                Iop_MullEven16Sx8, Iop_MullEven32Ux4,
                                                Iop_MullEven32Sx4, Iop_PwExtUSMulQAdd8x16,
                                                Iop_Perm32x8,      Iop_GetMSBs8x16,
                                                Iop_Mul8x16,       Iop_Mull8Ux8,
                                                Iop_Mull8Sx8,      Iop_Mull16Ux4,
                                                Iop_Mull16Sx4,     Iop_Mull32Ux2,
                                                Iop_Mull32Sx2,     0};
static const UShort float_additions[] = {Iop_AddF64,         Iop_SubF64,
                                         Iop_AddF32,         Iop_SubF32,
                                         Iop_Add32F0x4,      Iop_Sub32F0x4,
                                         Iop_Add64F0x2,      Iop_Sub64F0x2,
                                         Iop_Add32Fx4,       Iop_Sub32Fx4,
                                         Iop_Add64Fx2,       Iop_Sub64Fx2,
                                         Iop_Add32Fx8,       Iop_Sub32Fx8,
                                         Iop_Add64Fx4,       Iop_Sub64Fx4,
                                         Iop_Max32F0x4,      Iop_Min32F0x4,
                                         Iop_Max64F0x2,      Iop_Min64F0x2,
                                         Iop_Max32Fx4,       Iop_Min32Fx4,
                                         Iop_Max64Fx2,       Iop_Min64Fx2,
                                         Iop_Max32Fx8,       Iop_Min32Fx8,
                                         Iop_Max64Fx4,       Iop_Min64Fx4,
                                         Iop_F32toF64,       Iop_F64toF32,
                                         Iop_I32StoF32x4,    Iop_I32StoF32x8,
                                         Iop_F32toI32Sx4,    Iop_F32toI32Sx8,
                                         Iop_F32toI32Sx4_RZ, Iop_RoundF64toInt,
                                         Iop_RoundF32toInt,  0};
static const UShort float_multiplications[] = {
    Iop_MulF64,        Iop_MulF32,         Iop_Mul32F0x4,     Iop_Mul64F0x2,      Iop_Mul32Fx4,
    Iop_Mul64Fx2,      Iop_Mul32Fx8,       Iop_Mul64Fx4,      Iop_RecipEst32F0x4, Iop_RecipEst32Fx4,
    Iop_RecipEst32Fx8, Iop_RSqrtEst32F0x4, Iop_RSqrtEst32Fx4, Iop_RSqrtEst32Fx8,  0};
static const UShort fused[] = {Iop_MAddF32, Iop_MSubF32, Iop_MAddF64, Iop_MSubF64, 0};
/* These also cross between the integer and the floating-point registers. */
static const UShort conversions[] = {Iop_CmpF64,    Iop_CmpF32,    Iop_I32StoF64, Iop_I64StoF64,
                                     Iop_I32StoF32, Iop_I64StoF32, Iop_F64toI16S, Iop_F64toI32S,
                                     Iop_F64toI64S, Iop_F32toI32S, Iop_F32toI64S, Iop_I32UtoF64,
                                     Iop_I64UtoF64, Iop_I32UtoF32, Iop_I64UtoF32, Iop_F64toI32U,
                                     Iop_F64toI64U, Iop_F32toI32U, Iop_F32toI64U, 0};
static const UShort divisions_32[] = {Iop_DivU32, Iop_DivS32, Iop_DivModU64to32, Iop_DivModS64to32,
                                      0};
static const UShort divisions_64[] = {Iop_DivU64, Iop_DivS64, Iop_DivModU128to64,
                                      Iop_DivModS128to64, 0};
static const UShort float_divisions_32[] = {Iop_DivF32, Iop_Div32F0x4, Iop_Div32Fx4, Iop_Div32Fx8,
                                            0};
static const UShort float_divisions_64[] = {Iop_DivF64, Iop_Div64F0x2, Iop_Div64Fx2, Iop_Div64Fx4,
                                            0};
static const UShort roots_32[] = {Iop_SqrtF32, Iop_Sqrt32F0x4, Iop_Sqrt32Fx4, Iop_Sqrt32Fx8, 0};
static const UShort roots_64[] = {Iop_SqrtF64, Iop_Sqrt64F0x2, Iop_Sqrt64Fx2, Iop_Sqrt64Fx4, 0};
static const UShort transcendentals[] = {Iop_AtanF64,
                                         Iop_Yl2xF64,
                                         Iop_Yl2xp1F64,
                                         Iop_PRemF64,
                                         Iop_PRem1F64,
                                         Iop_ScaleF64,
                                         Iop_SinF64,
                                         Iop_CosF64,
                                         Iop_TanF64,
                                         Iop_2xm1F64,
                                         0};

static const UShort *const lists[] = {[UOP_NONE] = free_of_cost,
                                      [UOP_MULTIPLY] = multiplications,
                                      [UOP_VECTOR_MULTIPLY] = vector_multiplications,
                                      [UOP_FLOAT_ADD] = float_additions,
                                      [UOP_FLOAT_MULTIPLY] = float_multiplications,
                                      [UOP_FLOAT_FUSED] = fused,
                                      [UOP_FLOAT_CONVERT] = conversions,
                                      [UOP_DIVIDE_32] = divisions_32,
                                      [UOP_DIVIDE_64] = divisions_64,
                                      [UOP_FLOAT_DIVIDE_32] = float_divisions_32,
                                      [UOP_FLOAT_DIVIDE_64] = float_divisions_64,
                                      [UOP_FLOAT_ROOT_32] = roots_32,
                                      [UOP_FLOAT_ROOT_64] = roots_64,
                                      [UOP_TRANSCENDENTAL] = transcendentals};

UopKind uop_kind_of(IROp operation, IRType result)
{
    static UChar listed[Iop_LAST - Iop_INVALID]; /* a kind plus one */
    static Bool is_filled;
    for (UInt kind = 0; !is_filled && kind < COUNT_OF(lists); kind++) {
        for (const UShort *member = lists[kind]; member != NULL && *member != 0; member++)
            listed[*member - Iop_INVALID] = kind + 1;
    }
    is_filled = True;
    if (listed[operation - Iop_INVALID] != 0)
        return listed[operation - Iop_INVALID] - 1;
    return result <= Ity_I128 ? UOP_ALU : UOP_VECTOR;
}
