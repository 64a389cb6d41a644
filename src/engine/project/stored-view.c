#include "engine/project/stored.h"

#include "engine/base/variant.h"

static const struct {
    const char *key;
    gsize offset;
} names[] = {
    {"panel", offsetof(TuttiView, panel)},         {"member", offsetof(TuttiView, member)},
    {"column", offsetof(TuttiView, column)},       {"boosted", offsetof(TuttiView, boosted)},
    {"bagged", offsetof(TuttiView, bagged)},       {"feature-x", offsetof(TuttiView, feature_x)},
    {"feature-y", offsetof(TuttiView, feature_y)}, {"setting", offsetof(TuttiView, setting)},
    {"class", offsetof(TuttiView, shown_class)},   {"applied", offsetof(TuttiView, applied)},
};

GVariant *
tutti_view_to_variant(const TuttiView *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        tutti_variant_put_string(&record, names[i].key,
                                 G_STRUCT_MEMBER(const char *, self, names[i].offset));
    tutti_variant_put(&record, "all-members", g_variant_new_boolean(self->all_members));
    tutti_variant_put(&record, "row", g_variant_new_int64(self->row));
    tutti_variant_put(&record, "constant", g_variant_new_double(self->constant));
    tutti_variant_put(&record, "round", g_variant_new_uint32(self->round));
    tutti_variant_put(&record, "tree", g_variant_new_uint32(self->tree));
    return g_variant_builder_end(&record);
}

TuttiView
tutti_view_from_variant(GVariant *record, const TuttiAnalysis *analysis)
{
    TuttiView view = TUTTI_VIEW_INIT;
    gint64 row = -1;
    double constant = NAN;

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *name = NULL;

        tutti_variant_read(record, names[i].key, "s", &name);
        G_STRUCT_MEMBER(const char *, &view, names[i].offset) = g_intern_string(name);
    }
    tutti_variant_read(record, "all-members", "b", &view.all_members);
    tutti_variant_read(record, "round", "u", &view.round);
    tutti_variant_read(record, "tree", "u", &view.tree);
    tutti_variant_read(record, "row", "x", &row);
    tutti_variant_read(record, "constant", "d", &constant);
    if (row >= 0 && (guint64)row < analysis->join->table->n_rows)
        view.row = row;
    if (isfinite(constant))
        view.constant = constant;
    return view;
}
