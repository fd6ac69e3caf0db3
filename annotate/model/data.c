/* Makes the tables of the data profile. */
#include "model/data.h"

#include <string.h>

_Static_assert(sizeof(DataObject) == 72 && sizeof(DataUse) == 80 && sizeof(DataOffsets) == 40 &&
                   sizeof(DataWriter) == 56,
               "keys must have no padding");

DataRecords data_records_make(void)
{
    return (DataRecords){.tables = {
                             [DATA_OBJECTS] = table_make(sizeof(DataObject), OBJECT_VALUES),
                             [DATA_USES] = table_make(sizeof(DataUse), USE_VALUES),
                             [DATA_OFFSETS] = table_make(sizeof(DataOffsets), 1),
                             [DATA_WRITERS] = table_make(sizeof(DataWriter), 1),
                         }};
}

void data_records_free(DataRecords *data)
{
    for (DataTable i = 0; i < DATA_TABLES; i++)
        table_free(&data->tables[i]);
}

AnyDataKey data_key_copy(const Table *table, uint32_t row)
{
    AnyDataKey copy = {.object = {.kind = DATA_HEAP}};
    memcpy(&copy, table_key(table, row), table->key_size);
    return copy;
}
