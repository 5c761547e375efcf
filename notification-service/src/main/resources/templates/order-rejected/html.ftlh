<#import "/parts/html.ftlh" as layout>
<#assign text = t("order-rejected.text", order.number)>
<@layout.page title=t("order-rejected.title") preview=text name=order.customerName! number=order.number>
<p>${text}</p>
<@layout.banner order.number t("order.status") t("order-rejected.status")/>
<@layout.goods lines/>
<p>${t("order-rejected.nothing")}</p>
</@layout.page>
