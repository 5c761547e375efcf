<#import "/parts/text.ftl" as layout>
<@layout.page name=order.customerName! number=order.number>
${t("order-rejected.text", order.number)}

<@layout.goods lines/>

${t("order-rejected.nothing")}
</@layout.page>
